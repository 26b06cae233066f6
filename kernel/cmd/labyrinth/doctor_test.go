package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestDoctorSaysHowToGetWhatIsMissing(t *testing.T) {
	goProgram, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	home, bin := t.TempDir(), t.TempDir()
	for name, value := range map[string]string{
		"LABYRINTH_HOME": home, "JUPYTER_DATA_DIR": home, "PATH": bin, "MAMBA_EXE": "", "CONDA_EXE": "",
	} {
		t.Setenv(name, value)
	}
	expect := func(lines ...string) {
		t.Helper()
		stdout, _, code := labyrinth(t, "", "doctor")
		if code != exitBadInput {
			t.Errorf("exit %d, want %d", code, exitBadInput)
		}
		for _, line := range lines {
			if !regexp.MustCompile("(?m)^" + line).MatchString(stdout) {
				t.Errorf("no line matches %q in\n%s", line, stdout)
			}
		}
	}
	expect(`missing +Go .*install Go 1\.`, `missing +JupyterLab .*micromamba or Python`, `optional +HiGHS .*put highs on PATH`)
	if err := os.Symlink(goProgram, filepath.Join(bin, "go")); err != nil {
		t.Fatal(err)
	}
	expect(`ok +Go `, `missing +GoNB .*labyrinth install`, `missing +kernel .*labyrinth install`, `optional +gopls .*completion`)
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Errorf("doctor wrote %v", left)
	}
}
