# The token comes through the environment, which other users cannot list. This
# file outranks the user's own, where authentication may be switched off.
import os

c.IdentityProvider.token = os.environ["JUPYTER_TOKEN"]
