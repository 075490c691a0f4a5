// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "resize-as-image", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 3, 1, 2]} : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[TRANSPOSE]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [2, 5, 6, 8]} : f32[2, 5, 6, 8]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESIZE]]) {perm = [0, 2, 3, 1]} : f32[2, 6, 8, 5]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-image", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 2.0, 2.0, 1.0], sizes = [2, 6, 8, 5]} : f32[2, 6, 8, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-as-image", case = "stays: the Resize has sizes = [2, 6, 8, 6]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 2.0, 2.0, 1.0], sizes = [2, 6, 8, 6]} : f32[2, 6, 8, 6]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-image", case = "stays: the Resize has sizes = [2, 6, 8, 6]"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 2.0, 2.0, 1.0], sizes = [2, 6, 8, 6]} : f32[2, 6, 8, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-as-asymmetric", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 8, 4, 2]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 8, 4, 1]} : f32[2, 8, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-asymmetric", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 8, 4, 2]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 8, 4, 1]} : f32[2, 8, 4, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-as-asymmetric", case = "stays: the Resize has antialias = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 8, 4, 2]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 1, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 8, 4, 1]} : f32[2, 8, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-asymmetric", case = "stays: the Resize has antialias = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 8, 4, 2]
  %1 = onnx.Resize(%0) {antialias = 1, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 8, 4, 1]} : f32[2, 8, 4, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-as-half-pixel", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 4]} : f32[1, 1, 1, 4]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-half-pixel", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 4]} : f32[1, 1, 1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-as-half-pixel", case = "stays: the Resize has sizes = [1, 1, 1, 5]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-as-half-pixel", case = "stays: the Resize has sizes = [1, 1, 1, 5]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-axis-by-axis", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 3, 4, 2]} : f32[2, 3, 4, 2]
// CHECK-NEXT:  %[[RESIZE_2:.*]] = onnx.Resize(%[[RESIZE]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 1.0], sizes = [2, 3, 8, 2]} : f32[2, 3, 8, 2]
// CHECK-NEXT:  onnx.Output(%[[RESIZE_2]]) {name = "y"}
builtin.module attributes {rewrite = "resize-axis-by-axis", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 0.5], sizes = [2, 3, 8, 2]} : f32[2, 3, 8, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-axis-by-axis", case = "stays: it is of one axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel_symmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.299999952316284, 1.0], sizes = [1, 1, 4, 2]} : f32[1, 1, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-axis-by-axis", case = "stays: it is of one axis"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 2]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel_symmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.299999952316284, 1.0], sizes = [1, 1, 4, 2]} : f32[1, 1, 4, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-repeats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 7, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [7, 2, 1, 1]} : f32[7, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [7, 2, 1, 1]} : f32[7, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [7, 2, 1, 1]} : f32[7, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [7, 2, 1, 1]} : f32[7, 2, 1, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]], %[[RESHAPE_3]], %[[RESHAPE_4]]) {axis = 2} : f32[7, 2, 4, 1]
// CHECK-NEXT:  %[[RESHAPE_5:.*]] = onnx.Reshape(%[[CONCAT]]) {shape = [1, 1, 7, 8]} : f32[1, 1, 7, 8]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_5]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-repeats", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 7, 2]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 4.0], sizes = [1, 1, 7, 8]} : f32[1, 1, 7, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-repeats", case = "stays: it is of several axes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.6000000238418579, 0.6000000238418579], sizes = [1, 1, 1, 2]} : f32[1, 1, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-repeats", case = "stays: it is of several axes"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.6000000238418579, 0.6000000238418579], sizes = [1, 1, 1, 2]} : f32[1, 1, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [0]>} : i64[1]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 2} : f32[1, 1, 1, 4]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-gather", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 4]} : f32[1, 1, 1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-gather", case = "stays: the Resize has sizes = [1, 1, 1, 5]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-gather", case = "stays: the Resize has sizes = [1, 1, 1, 5]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 1, 4, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 1], [1.0, 0.0]>} : f32[2, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[C]]) : f32[1, 1, 4, 1]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[MAT_MUL]]) {perm = [0, 1, 3, 2]} : f32[1, 1, 1, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 4]} : f32[1, 1, 1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-matmul", case = "stays: the Resize has sizes = [1, 1, 1, 5]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-matmul", case = "stays: the Resize has sizes = [1, 1, 1, 5]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 1.0], sizes = [1, 1, 1, 5]} : f32[1, 1, 1, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "center-crop-pad-from-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 3, start = 1, step = 1} : f32[2, 3, 4, 2]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 1, 0, 0, 0, 2, 0], value = 0.0} : f32[2, 3, 7, 2]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "center-crop-pad-from-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
  %1 = onnx.CenterCropPad(%0) {axes = [2, -1], shape = [7, 2]} : f32[2, 3, 7, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "center-crop-pad-from-pad", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4, n]
// CHECK-NEXT:  %[[CENTER_CROP_PAD:.*]] = onnx.CenterCropPad(%[[INPUT]]) {axes = [2, -1], shape = [7, 2]} : f32[2, 3, 7, 2]
// CHECK-NEXT:  onnx.Output(%[[CENTER_CROP_PAD]]) {name = "y"}
builtin.module attributes {rewrite = "center-crop-pad-from-pad", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, n]
  %1 = onnx.CenterCropPad(%0) {axes = [2, -1], shape = [7, 2]} : f32[2, 3, 7, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-two-pixels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 1, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "edge", pads = [0, 0, 0, 0, 0, 0, 1, 0], value = 0.0} : f32[1, 2, 2, 3]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[PAD]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 0.0], sizes = [1, 2, 2, 6]} : f32[1, 2, 2, 6]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-two-pixels", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 1, 3]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 2, 2, 6]} : f32[1, 2, 2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-from-two-pixels", case = "stays: it has two"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2, 3]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 2, 4, 6]} : f32[1, 2, 4, 6]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-from-two-pixels", case = "stays: it has two"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, 3]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 2, 4, 6]} : f32[1, 2, 4, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-by-sub-pixel-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, h, w]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "edge", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 1, h + 2, w + 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 1, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, h, w]
// CHECK-NEXT:  %[[DEPTH_TO_SPACE:.*]] = onnx.DepthToSpace(%[[CONV]]) {blocksize = 2, mode = "CRD"} : f32[1, 1, 2*h, 2*w]
// CHECK-NEXT:  onnx.Output(%[[DEPTH_TO_SPACE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-by-sub-pixel-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, h, w]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 1, dim<2*h>, dim<2*w>]} : f32[1, 1, 2*h, 2*w]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-by-sub-pixel-conv", case = "stays: two scales"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, h, w]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 3.0], sizes = [1, 1, dim<2*h>, dim<3*w>]} : f32[1, 1, 2*h, 3*w]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-by-sub-pixel-conv", case = "stays: two scales"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, h, w]
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 3.0], sizes = [1, 1, dim<2*h>, dim<3*w>]} : f32[1, 1, 2*h, 3*w]
  onnx.Output(%1) {name = "y"}
}
