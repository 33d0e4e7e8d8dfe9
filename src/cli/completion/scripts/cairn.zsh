#compdef cairn
_cairn() {
    local line value
    local -a found
    for line in ${(f)"$(command cairn __complete "${(@Q)words[2,CURRENT]}" 2>/dev/null </dev/null)"}; do
        value=${${${line%%$'\t'*}//\\/\\\\}//:/\\:}
        [[ $line == *$'\t'* ]] && value+=":${line#*$'\t'}"
        found+=("$value")
    done
    if (( $#found )); then _describe cairn found; else _files; fi
}
if [[ $funcstack[1] == _cairn ]]; then _cairn "$@"; else compdef _cairn cairn; fi
