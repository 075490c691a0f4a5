"""Each target's own rewrites, which are tried before the shared ones of their tier."""

from onnxc.passes.barracuda import arithmetic, matmul, pieces, reductions
from onnxc.passes.barracuda import layout as barracuda_layout
from onnxc.passes.opencv import conv, planes, quantization, sampling, selection, suppression
from onnxc.passes.opencv import free_sizes as opencv_sizes
from onnxc.passes.tf import free_sizes, weights
from onnxc.passes.tf import layout as tf_layout
from onnxc.passes.tfl import indices
from onnxc.passes.tfl import quantization as tfl_quantization
from onnxc.passes.tfl import suppression as tfl_suppression

BARRACUDA = (
    barracuda_layout.layout_change_as_two_swaps,
    arithmetic.integer_division_corrected,
    arithmetic.integer_remainder_corrected,
    arithmetic.integer_power_by_products,
    arithmetic.fractional_power_of_root,
    arithmetic.leaky_relu_as_max,
    matmul.matmul_with_a_spare_column,
    reductions.reduce_last_axis_first,
    reductions.reduce_between_other_axes,
    reductions.reduce_four_times_the_length,
    reductions.reduce_the_tail_apart,
    pieces.long_slice_in_pieces,
    pieces.long_concat_of_pieces,
    pieces.large_op_in_pieces,
    pieces.large_repetition_in_pieces,
    pieces.long_window_op_in_pieces,
    pieces.long_reshape_in_pieces,
)

OPENCV = (
    sampling.grid_sample_by_flow_warp,
    sampling.gather_by_flow_warp,
    selection.compare_by_ordered_max,
    selection.extremum_along_one_row,
    selection.max_as_ordered_max,
    selection.is_nan_by_ordered_max,
    selection.where_by_ordered_max,
    selection.where_with_live_condition,
    selection.power_layer,
    suppression.suppress_by_positive_scores,
    conv.conv_on_longer_rows,
    planes.matrix_as_one_plane,
    planes.transpose_as_image,
    opencv_sizes.slice_as_crop,
    opencv_sizes.resize_like_a_tensor,
    opencv_sizes.gru_from_computed_zeros,
    quantization.quantize_and_read_back,
    quantization.quantize_by_adding,
    quantization.fold_scale_into_dequantizer,
)

TF = (
    free_sizes.conv_on_fixed_channels,
    free_sizes.range_as_running_total,
    tf_layout.image_op_between_transposes,
    tf_layout.activation_before_transpose,
    tf_layout.dense_layer_on_channels_last,
    weights.keep_factor_from_shared_layer,
)

TFL = (
    indices.gather_modulo_the_length,
    tfl_quantization.integer_layer_between_quantizers,
    tfl_quantization.dequantize_before_a_move,
    tfl_quantization.quantize_channels_last,
    tfl_quantization.read_dequantized_channels_last,
    tfl_suppression.boxes_by_their_corners,
)
