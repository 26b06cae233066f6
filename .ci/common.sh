# Shared by the checks that use Labyrinth from outside its clone.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
module=$(cd "$root" && go list -m)
scratch=$(mktemp -d)
chmod 755 "$scratch"
server=

stop_server() {
	[ -z "$server" ] || { kill "$server"; wait "$server"; } || true
	server=
}
clean_up() {
	stop_server
	chmod -R u+w "$scratch"
	rm -rf "$scratch"
}
trap clean_up EXIT

say() { echo "-- [${SECONDS}s] $*"; }
fail() { echo "FAIL: $*" >&2; exit 1; }

# has TEXT FILE
has() { grep -qF -- "$1" "$2" || fail "no '$1' in $2: $(head -c 1000 "$2")"; }

# await COMMAND...: polls until it succeeds, while the server lives.
await() {
	for _ in $(seq 3000); do
		! "$@" 2>/dev/null || return 0
		kill -0 "$server" || fail "the server stopped"
		sleep 0.2
	done
	fail "gave up waiting for: $*"
}

# notebook FILE SOURCE: writes a notebook of one cell.
notebook() {
	node -e 'console.log(JSON.stringify({nbformat: 4, nbformat_minor: 5,
		metadata: {kernelspec: {name: "labyrinth", display_name: "Go (Labyrinth)", language: "go"}},
		cells: [{id: "a", cell_type: "code", metadata: {}, execution_count: null, outputs: [], source: process.argv[1]}]}))' "$2" >"$1"
}
solving_cell='%%
show.Result(interdict.Maze(show.Context(), maze.MustParse("S....\n.#...\n....T"), 2))'
