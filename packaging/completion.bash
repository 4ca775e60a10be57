# shellcheck shell=bash
# Completes burstlens's commands, flags and choices from its own --help. Anything else is a file name.
_burstlens() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help words command=()
    help=$("$program" --help 2>/dev/null) || return
    words=$(awk 'listed {print $1} /^Subcommands:/ {listed = 1}' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$words"; then
        command=("${COMP_WORDS[1]}")
        help=$("$program" "${command[@]}" --help)
    fi
    if [[ $word == -* ]]; then
        words=$(awk '/^  -/ {gsub(",", " ", $1); print $1}' <<<"$help")
    elif [[ $previous == --device ]]; then
        words="auto cpu cuda"
    elif [[ $previous == -* ]]; then
        words=$(awk -v flag="$previous" '$1 == flag && $2 ~ /[|{]/ {sub(/.*\{/, "", $2); gsub(/[|,}]/, " ", $2); print $2}' <<<"$help")
    elif [[ $previous == demo ]]; then
        words=$(awk '$1 == "NAME" {sub(/.*\{/, "", $2); gsub(/[,}]/, " ", $2); print $2}' <<<"$help")
    elif ((COMP_CWORD > 1)); then
        words=
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _burstlens burstlens
