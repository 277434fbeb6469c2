name: Vigía
description: Annotates weakened tests, stubs and broken files in a pull request, and fails on errors.
author: Vigía contributors
branding:
  icon: eye
  color: blue

inputs:
  base:
    description: >-
      The revision to compare with. By default the pull request's base branch, the merge queue's base, or the commit
      before the push.
    default: ""
  strict:
    description: Set to true to fail on warnings too.
    default: "false"
  working-directory:
    description: The checkout to check.
    default: .

runs:
  using: composite
  steps:
    - name: Build Vigía
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build

    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input or branch name is ever read as shell code.
      env:
        VIGIA_BASE: ${{ inputs.base }}
        VIGIA_STRICT: ${{ inputs.strict }}
        VIGIA_BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        VIGIA_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        if [ -n "$VIGIA_BASE" ]; then base=$VIGIA_BASE
        elif [ -n "$GITHUB_BASE_REF" ]; then base=origin/$GITHUB_BASE_REF
        # A new branch has no commit before it, and a forced push has left its own behind.
        elif git cat-file -e "$VIGIA_BEFORE^{commit}" 2>/dev/null; then base=$VIGIA_BEFORE
        else base=origin/$VIGIA_DEFAULT_BRANCH
        fi
        options=(--base="$base" --format=github)
        case $VIGIA_STRICT in
          true) options+=(--strict) ;;
          false) ;;
          *) echo '::error::The input strict takes true or false.'; exit 2 ;;
        esac
        vigia() { node "$GITHUB_ACTION_PATH/bin/vigia.cjs" "$@"; }
        # GitHub shows ten annotations of each level at most; the summary has everything.
        vigia review --base="$base" --format=markdown >> "${GITHUB_STEP_SUMMARY:-/dev/null}" ||
          echo '::warning::The summary could not be written.'
        vigia check "${options[@]}"
