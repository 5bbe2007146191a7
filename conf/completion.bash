# shellcheck shell=bash
# Bash completion for graderd.

# Adds what compgen makes of these arguments and the word under the cursor.
_graderd_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "${COMP_WORDS[COMP_CWORD]}")
}

_graderd_offer_paths() {
    compopt -o filenames 2>/dev/null
    _graderd_offer "$@"
}

# The plugins lie beside the program in a build tree, and under its prefix once installed.
_graderd_offer_plugins() {
    local program plugin
    program=$(readlink -f "$(type -P "${COMP_WORDS[0]}")")
    for plugin in "${program%/*}"/{plugins,../lib/graderd/plugins}/*.so; do
        if [[ -f $plugin ]]; then
            plugin=${plugin##*/}
            _graderd_offer -W "${plugin%.so}"
        fi
    done
}

_graderd() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} flags=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _graderd_offer -W 'watch desk work user solve judge status retry forget rebuild check-config'
        _graderd_offer -W 'tool plugin --help --version'
        return
    fi
    if [[ $command == plugin || $command == user ]] && ((COMP_CWORD > 2)); then
        command+=" ${COMP_WORDS[2]}"
    fi

    case $previous in
    -c | --config)
        _graderd_offer_paths -f
        return
        ;;
    --student | --listen | --teacher | --marker) return ;;
    --examples)
        _graderd_offer_paths -d
        return
        ;;
    -o | --option)
        compopt -o nospace 2>/dev/null
        flags='timeout memory max_input max_output'
        [[ $command != judge ]] || flags='time memory output feedback'
        _graderd_offer -S = -W "$flags"
        return
        ;;
    esac

    if [[ $word == -* ]]; then
        case $command in
        watch) flags='--config --once --desk --listen' ;;
        desk) flags='--config --listen' ;;
        'user add') flags='--config --teacher --marker' ;;
        solve) flags='--option --json' ;;
        judge) flags='--option --config --verify' ;;
        status) flags='--config --json' ;;
        work | retry | rebuild | 'user list' | 'user remove') flags='--config' ;;
        forget) flags='--config --student --yes' ;;
        'plugin list') flags='--config --json' ;;
        'plugin check') flags='--option --examples' ;;
        esac
        _graderd_offer -W "$flags --help"
        return
    fi

    case $command in
    plugin) _graderd_offer -W 'list new check' ;;
    user) _graderd_offer -W 'add list remove' ;;
    'plugin list' | 'plugin new') ;;
    watch | desk | status | forget | rebuild) _graderd_offer_paths -d ;;
    solve | tool | 'plugin check')
        if [[ $previous == "${command#* }" ]]; then
            _graderd_offer_plugins
            ((${#COMPREPLY[@]} > 0)) || _graderd_offer_paths -o plusdirs -f -X '!*.so'
        else
            _graderd_offer_paths -f
        fi
        ;;
    *) _graderd_offer_paths -f ;;
    esac
}

complete -F _graderd graderd
