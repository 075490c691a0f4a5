"""The shared patterns. An op's patterns are tried in this order."""

from onnxc.passes.canonicalization import (
    arithmetic,
    control_flow,
    hoisting,
    linear_bias,
    masks,
    slices,
    transposes,
    weights,
)
from onnxc.passes.raising import activations, bilinear_sampler, dilated_conv, norms, pixel_shuffle

# Those of `canonicalize` and `clean-up`.
SIMPLIFICATIONS = (
    arithmetic.drop_identity,
    arithmetic.drop_neutral_operand,
    arithmetic.where_with_constant_condition,
    arithmetic.compute_before_expanding,
    arithmetic.merge_expands,
    arithmetic.tile_of_unit_axes_as_expand,
    arithmetic.cast_past_retype,
    arithmetic.merge_constant_steps,
    control_flow.if_with_constant_condition,
    hoisting.hoist_transpose,
    hoisting.hoist_reshape,
    linear_bias.fold_bias_past_reshape,
    masks.masked_assignment_as_where,
    masks.masked_reduction_in_place,
    slices.merge_slices,
    slices.slice_of_concat,
    slices.concat_of_adjacent_slices,
    slices.merge_concats,
    slices.gather_as_slice,
    transposes.merge_transposes,
    transposes.transpose_as_reshape,
    transposes.merge_transposes_across_unit_axes,
    transposes.transpose_before_expanding,
    transposes.sink_transpose,
    weights.fold_step_into_layer,
    weights.fold_batch_norm_into_layer,
    weights.lift_step_to_layer,
    weights.fold_input_scale_into_conv,
    weights.fold_pad_into_conv,
)

# Those of `raise-idioms`.
RAISINGS = (
    activations.raise_gelu,
    activations.raise_mish,
    activations.raise_hard_swish,
    activations.raise_hard_sigmoid,
    activations.raise_softmax,
    bilinear_sampler.raise_bilinear_sampler,
    dilated_conv.raise_dilated_conv,
    dilated_conv.crop_into_dilated_conv,
    norms.raise_norm,
    norms.raise_norm_parameter,
    norms.keep_width_through_group_norm,
    pixel_shuffle.raise_depth_to_space,
    pixel_shuffle.raise_space_to_depth,
    pixel_shuffle.raise_channel_shuffle,
)
