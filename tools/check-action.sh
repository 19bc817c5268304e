#!/bin/sh
# Lints the GitHub Action and the GitLab job, and runs the action's steps as a runner would: a check
# must pass, then fail and leave a report once a scene has changed. It needs check-jsonschema or
# micromamba on the path.
set -eu
yamllint --strict -d '{extends: default, rules: {line-length: {max: 120}, document-start: disable}}' \
    action.yml examples/gitlab-ci.yml
RUNNER_TEMP=$(mktemp -d)
trap 'rm -rf "$RUNNER_TEMP"' EXIT
export RUNNER_TEMP GITHUB_ACTION_PATH="$PWD" GITHUB_PATH="$RUNNER_TEMP/path"

# check-jsonschema carries the schemas of both formats. Debian 12 lacks it, so it is conda-forge's.
check='check-jsonschema'
if ! command -v check-jsonschema >/dev/null; then
    micromamba create --quiet --yes --prefix "$RUNNER_TEMP/schemas" --channel conda-forge check-jsonschema
    check=$RUNNER_TEMP/schemas/bin/check-jsonschema
fi
"$check" --builtin-schema vendor.github-actions action.yml
"$check" --builtin-schema vendor.gitlab-ci examples/gitlab-ci.yml
cd "$RUNNER_TEMP"

for step in 0 1; do
    /usr/bin/python3 -c 'import sys, yaml; print(yaml.safe_load(sys.stdin)["runs"]["steps"][int(sys.argv[1])]["run"])' \
        $step <"$GITHUB_ACTION_PATH/action.yml" >step$step.sh
    shellcheck --shell bash step$step.sh
done

bash -eo pipefail step0.sh
PATH=$(cat "$GITHUB_PATH"):$PATH
export SCENES='my figures/*.yaml' AGAINST=golden OPTIONS='--max-channel 2' REPORT=report
mkdir 'my figures'
echo '{size: [40, 40], world: [cube: {}]}' >'my figures/cube.yaml'
OPTIONS=--update bash -eo pipefail step1.sh
bash -eo pipefail step1.sh
echo '{size: [40, 40], world: [cube: {turn: R}]}' >'my figures/cube.yaml'
if bash -eo pipefail step1.sh || ! grep -q frame_0000 report/index.html; then
    echo "The action passed a changed scene, or left no report."
    exit 1
fi
