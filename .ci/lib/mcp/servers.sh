# shellcheck shell=bash
# Source this from the repository root. Servers and the folder $work go when the script ends.

work=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# Builds the example servers, and sets $examples to their folder.
build_examples() {
    cargo build --quiet --locked --package toolschema-examples --features http --example travel --example conformance
    # shellcheck disable=SC2034
    examples=${CARGO_TARGET_DIR:-target}/debug/examples
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# start PORT COMMAND..: starts a server, and waits until it listens on the port.
start() {
    local port=$1
    shift
    "$@" &
    servers+=($!)
    for _ in {1..200}; do
        if (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; then
            return
        fi
        sleep 0.05
    done
    echo "$1 did not listen on port $port" >&2
    return 1
}
