// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "slice-as-crop", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 1} : f32[2, 2*n]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 1, start = 0, step = 1} : f32[1, n]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [dim<n>, 1]} : f32[n, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[RESHAPE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[n, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[n, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, dim<n>]} : f32[1, n]
// CHECK-NEXT:  %[[CROP:.*]] = opencv.Crop(%[[CONCAT]], %[[RESHAPE_2]]) {axis = 1} : f32[2, n]
// CHECK-NEXT:  onnx.Output(%[[CROP]]) {name = "y"}
builtin.module attributes {rewrite = "slice-as-crop", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, n]
  %1 = onnx.Concat(%0, %0) {axis = 1} : f32[2, 2*n]
  %2 = onnx.Slice(%1) {axis = 1, end = dim<n>, start = 0, step = 1} : f32[2, n]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "slice-as-crop", case = "stays: it skips"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[m]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<min(m, n)>, start = 0, step = 2} : f32[2, floordiv(min(m, n) + 1, 2)]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "slice-as-crop", case = "stays: it skips"} {
  %x = onnx.Input() {name = "x"} : f32[2, n]
  %z = onnx.Input() {name = "z"} : f32[m]
  %y = onnx.Slice(%x) {axis = 1, end = dim<min(m, n)>, start = 0, step = 2} : f32[2, floordiv(min(m, n) + 1, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-like-a-tensor", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, h, w]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[1, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAX_POOL]], %[[C]]) : f32[1, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[RESIZE_LIKE:.*]] = opencv.ResizeLike(%[[MUL]], %[[INPUT]]) {corners = 0} : f32[1, 2, h, w]
// CHECK-NEXT:  onnx.Output(%[[RESIZE_LIKE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-like-a-tensor", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, h, w]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[1, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  %2 = onnx.Resize(%1) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 0.0], sizes = [1, 2, dim<h>, dim<w>]} : f32[1, 2, h, w]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-like-a-tensor", case = "stays: it is cubic"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, h, w]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[1, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[MAX_POOL]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 0.0], sizes = [1, 2, dim<h>, dim<w>]} : f32[1, 2, h, w]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-like-a-tensor", case = "stays: it is cubic"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, h, w]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[1, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  %2 = onnx.Resize(%1) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 0.0, 0.0], sizes = [1, 2, dim<h>, dim<w>]} : f32[1, 2, h, w]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gru-from-computed-zeros", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[time, batch, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 3, 1], [0.4, 0.6, -0.1]>} : f32[1, 3, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[C_2]]) {shape = [1, dim<batch>, 1]} : f32[1, batch, 1]
// CHECK-NEXT:  %[[GRU:.*]], %[[GRU_2:.*]] = onnx.GRU(%[[INPUT]], %[[C]], %[[C]], none, none, %[[EXPAND]]) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 1, linear_before_reset = 0} : f32[time, 1, batch, 1], f32[1, batch, 1]
// CHECK-NEXT:  onnx.Output(%[[GRU]]) {name = "y"}
builtin.module attributes {rewrite = "gru-from-computed-zeros", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[time, batch, 1]
  %w = onnx.Constant() {value = dense<f32[1, 3, 1], [0.4, 0.6, -0.1]>} : f32[1, 3, 1]
  %y, %last = onnx.GRU(%x, %w, %w) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 1, linear_before_reset = 0} : f32[time, 1, batch, 1], f32[1, batch, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gru-from-computed-zeros", case = "stays: the batch is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[time, 2, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 3, 1], [0.4, 0.6, -0.1]>} : f32[1, 3, 1]
// CHECK-NEXT:  %[[GRU:.*]], %[[GRU_2:.*]] = onnx.GRU(%[[INPUT]], %[[C]], %[[C]]) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 1, linear_before_reset = 0} : f32[time, 1, 2, 1], f32[1, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[GRU]]) {name = "y"}
builtin.module attributes {rewrite = "gru-from-computed-zeros", case = "stays: the batch is fixed"} {
  %x = onnx.Input() {name = "x"} : f32[time, 2, 1]
  %w = onnx.Constant() {value = dense<f32[1, 3, 1], [0.4, 0.6, -0.1]>} : f32[1, 3, 1]
  %y, %last = onnx.GRU(%x, %w, %w) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 1, linear_before_reset = 0} : f32[time, 1, 2, 1], f32[1, 2, 1]
  onnx.Output(%y) {name = "y"}
}
