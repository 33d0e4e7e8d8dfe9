# shellcheck shell=bash
_cairn() {
    local line=${COMP_LINE:0:COMP_POINT} words reply
    # Bash also breaks words at = and :, so the line is split again. Backslashes must take effect.
    # shellcheck disable=SC2162
    read -a words <<<"$line"
    [[ $line == *[^\\][[:space:]] ]] && words+=("")
    local raw=${line##*[[:space:]]} kept=
    [[ $raw == *[=:]* ]] && kept=${raw%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r reply _; do
        printf -v reply %q "${reply#"$kept"}"
        COMPREPLY+=("${reply//\\,/,}")
    done < <(command cairn __complete "${words[@]:1}" 2>/dev/null </dev/null)
}
complete -o default -F _cairn cairn
