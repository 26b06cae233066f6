package milp

import (
	"os/exec"
	"syscall"
)

// tie makes the program end with us, even if we are killed. Cancelling it ends
// its children too, in case it is a wrapper script.
func tie(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
