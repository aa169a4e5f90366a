#!/bin/bash
# Runs the examples on Vulkan, under the validation layer, and checks their pixels.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"

need_packages vulkan-validationlayers
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
check_examples "$build" "" | tee "$scratch/output"
! grep -q Validation "$scratch/output" || fail "the validation layer complains"
