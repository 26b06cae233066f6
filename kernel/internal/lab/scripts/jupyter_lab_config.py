# Configuration for the JupyterLab that labyrinth starts.
import os
import signal
import threading
import time

# The token comes through the environment, which other users cannot list. This
# file outranks the user's own, where authentication may be switched off.
c.IdentityProvider.token = os.environ["JUPYTER_TOKEN"]


def stop_after(parent):
    while os.getppid() == parent:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


# Only SIGTERM makes Jupyter end its kernels. labyrinth sends it on Ctrl-C, and
# the thread does if labyrinth dies. Popping makes this happen once.
if os.environ.pop("LABYRINTH_SERVING", None):
    for name in (signal.SIGINT, signal.SIGHUP):
        signal.signal(name, lambda *_: None)  # kernels would inherit SIG_IGN
    threading.Thread(target=stop_after, args=(os.getppid(),), daemon=True).start()
