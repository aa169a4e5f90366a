# shellcheck shell=bash
# Bash completion for w3dr. It reads the program's own help, so the two cannot disagree.
_w3dr() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=""
    if ((COMP_CWORD == 1)); then
        choices="render view info check export extract bench --help --version"
    else
        local help before=${COMP_WORDS[COMP_CWORD - 1]}
        help=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null)
        if [[ $word == -* ]]; then
            choices=$(grep -oE -- '--[a-z][a-z0-9-]*' <<<"$help" | sort -u)
        elif [[ $before == --* && $help =~ "$before "([a-z0-9-]+(\|[a-z0-9-]+)+) ]]; then
            choices=${BASH_REMATCH[1]//|/ }
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _w3dr w3dr
