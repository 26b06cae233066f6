package lab_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/browser"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

func TestCellDrawsInJupyterLab(t *testing.T) {
	p := browser.OpenInLab(t, browser.Notebook(t, "# A first maze", solvingCell))
	outputs := p.RunCell(1)
	p.Wait(fmt.Sprintf(`document.querySelector(%q)?.naturalWidth > 0`, outputs+" img[alt]"))
	p.Screenshot("lab-cell")
	shown := p.Text(outputs) + browser.Eval[string](p, fmt.Sprintf(`document.querySelector(%q).alt`, outputs+" img"))
	if !strings.Contains(shown, "proven optimal") {
		t.Errorf("the cell shows %q", shown)
	}
	if n := p.Count(".Toastify__toast, .jp-Dialog"); n > 0 {
		t.Errorf("%d pop-ups cover the notebook", n)
	}
}

func TestSavedPicturesShowInAnUntrustedNotebook(t *testing.T) {
	p := browser.OpenInLab(t, filepath.Join(copyOfCourse(t), course(t)[0]))
	p.Wait(`document.querySelector(".jp-OutputArea img")?.naturalWidth > 0`)
	p.Screenshot("lab-untrusted")
	if n := p.Count(".jp-OutputArea script"); n > 0 {
		t.Errorf("%d scripts were let through, so the notebook was trusted", n)
	}
}

func TestServerAsksForItsTokenWhateverTheUsersSettings(t *testing.T) {
	j, k := browser.Kernel(t)
	config := t.TempDir()
	t.Setenv("JUPYTER_CONFIG_DIR", config)
	t.Setenv("JUPYTER_DATA_DIR", t.TempDir())
	for _, name := range []string{"jupyter_server_config.py", "jupyter_lab_config.py"} {
		settings := "c.ServerApp.ip = '127.0.0.2'\nc.ServerApp.token = ''\nc.IdentityProvider.token = ''\nc.ServerApp.base_url = '/class/'\n"
		if err := os.WriteFile(filepath.Join(config, name), []byte(settings), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	server, err := lab.Serve(ctx, j, k, lab.ServeOptions{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(server.URL)
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("serving at %s: %v", server.URL, err)
	}
	for query, want := range map[string]int{"": http.StatusForbidden, "token=guess": http.StatusForbidden, address.RawQuery: http.StatusOK} {
		reply, err := http.Get("http://" + address.Host + "/class/api/kernelspecs/labyrinth?" + query)
		if err != nil {
			t.Fatal(err)
		}
		reply.Body.Close()
		if reply.StatusCode != want {
			t.Errorf("with %q: status %d, want %d", query, reply.StatusCode, want)
		}
	}
	stop()
	if err := server.Wait(); err != nil {
		t.Errorf("stopping: %v", err)
	}
}

func TestTakenPortIsNamed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	port := taken.Addr().(*net.TCPAddr).Port
	_, err = lab.Serve(t.Context(), lab.Jupyter{}, nil, lab.ServeOptions{Port: port})
	if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("port %d is not free", port)) {
		t.Errorf("error %v", err)
	}
}
