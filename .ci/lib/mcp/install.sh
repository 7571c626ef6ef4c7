# shellcheck shell=bash
# Source this from the repository root. Each function installs on first use.

mcp_cache=${XDG_CACHE_HOME:-$HOME/.cache}/toolschema

# mcp_python ARGUMENTS..: Python with the official MCP client.
mcp_python() {
    local version=2.4.1 mypy=1.18.2
    local home=$mcp_cache/python-mcp-$version-$mypy
    if [ ! -e "$home/installed" ]; then
        python3 -m venv --clear "$home" >&2
        "$home/bin/pip" install --quiet "mcp==$version" "mypy==$mypy" >&2
        touch "$home/installed"
    fi
    "$home/bin/python" "$@"
}

# Installs Node 22, which the conformance suite needs, and the packages of package.json. Sets mcp_node_home.
mcp_install_node() {
    local version=22.22.3
    mcp_node_home=$mcp_cache/node-mcp-$version
    if [ ! -x "$mcp_node_home/runtime/bin/node" ]; then
        micromamba create --quiet --yes --prefix "$mcp_node_home/runtime" \
            --override-channels --channel conda-forge "nodejs=$version" >&2
    fi
    PATH=$mcp_node_home/runtime/bin:$PATH
    if ! cmp --silent .ci/lib/mcp/package.json "$mcp_node_home/installed"; then
        cp .ci/lib/mcp/package.json "$mcp_node_home"
        npm install --prefix "$mcp_node_home" --silent --no-audit --no-fund --ignore-scripts >&2
        cp .ci/lib/mcp/package.json "$mcp_node_home/installed"
    fi
}

# mcp_typescript ARGUMENTS..: runs client.mjs, from a copy that can find its packages.
mcp_typescript() {
    mcp_install_node
    cp .ci/lib/mcp/client.mjs "$mcp_node_home"
    node "$mcp_node_home/client.mjs" "$@"
}
