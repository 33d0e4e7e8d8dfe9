#!/usr/bin/env bash
# Applies main.tf, and checks that a second plan is empty. TOFU_PLUGINS is the folder that holds the provider.
#
#   cairn local run -- examples/testing/tofu/test.sh
set -euo pipefail

# OpenTofu's state describes this plane alone, so it goes where it is removed with the plane.
work=${CAIRN_HOME:?run this under cairn local run}/tofu
mkdir "$work" && cp "$(dirname "$0")/main.tf" "$work" && cd "$work"
head -c 65536 /dev/zero >disk.raw

tofu init -plugin-dir "$TOFU_PLUGINS"
tofu apply -auto-approve
tofu plan -detailed-exitcode

export TF_VAR_description='The tea shop'
tofu apply -auto-approve
tofu plan -detailed-exitcode

tofu destroy -auto-approve
[[ $(cairn project list -f value -c Name) == admin && -z $(cairn image list -f value -c Name) ]]
