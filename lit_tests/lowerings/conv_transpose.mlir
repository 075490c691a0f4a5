// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "conv-transpose-then-crop", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 1, 2, 2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[4, 1, 6, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONV_TRANSPOSE]]) {axis = 2, end = 5, start = 1, step = 1} : f32[4, 1, 4, 4]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[4, 1, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-then-crop", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[4, 1, 2, 2], [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]>} : f32[4, 1, 2, 2]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 1], pads = [1, 0, 1, 0], strides = [2, 2]} : f32[4, 1, 4, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-then-crop", case = "stays: it has no pads"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 1, 3], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 2, 1, 3]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 1, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-then-crop", case = "stays: it has no pads"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 2, 1, 3], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 2, 1, 3]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 1, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-group-by-group", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 2, start = 1, step = 1} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[SLICE]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
// CHECK-NEXT:  %[[CONV_TRANSPOSE_2:.*]] = onnx.ConvTranspose(%[[SLICE_2]], %[[C_2]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[CONV_TRANSPOSE]], %[[CONV_TRANSPOSE_2]]) {axis = 1} : f32[1, 2, 5, 5]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-group-by-group", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %1 = onnx.Constant() {value = dense<f32[2, 1, 3, 3], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[2, 1, 3, 3]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 2, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 5, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-group-by-group", case = "stays: it does not have 2 to 64 groups"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1, 3], [0.0229{{[0-9]*}}, 0.2033{{[0-9]*}}, 0.1857{{[0-9]*}}]>} : f32[1, 1, 1, 1, 3]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1, 1], group = 1, output_padding = [0, 0, 0], pads = [0, 0, 0, 0, 0, 0], strides = [3, 3, 3]} : f32[1, 1, 4, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-group-by-group", case = "stays: it does not have 2 to 64 groups"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 1, 1]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 1, 3], [0.022919642, 0.20336236, 0.18577802]>} : f32[1, 1, 1, 1, 3]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1, 1], group = 1, output_padding = [0, 0, 0], pads = [0, 0, 0, 0, 0, 0], strides = [3, 3, 3]} : f32[1, 1, 4, 1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-sub-pixel-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 4, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 4, 3, 2]
// CHECK-NEXT:  %[[DEPTH_TO_SPACE:.*]] = onnx.DepthToSpace(%[[CONV]]) {blocksize = 2, mode = "CRD"} : f32[4, 1, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[DEPTH_TO_SPACE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-sub-pixel-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[4, 1, 2, 2], [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]>} : f32[4, 1, 2, 2]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[4, 1, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-sub-pixel-conv", case = "stays: an operand of the ConvTranspose is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4, 1, 2, 2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[INPUT_2]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[4, 1, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-sub-pixel-conv", case = "stays: an operand of the ConvTranspose is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 4, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[4, 1, 2, 2]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[4, 1, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-zero-stuffing", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 1, 3], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[2, 1, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 2, 0, 0, 2], value = 0.0} : f32[1, 1, 7]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[C]]) {dilations = [1], group = 1, pads = [0, 0], strides = [1]} : f32[1, 2, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-zero-stuffing", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 2, 3], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 2, 3]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1], group = 1, output_padding = [0], pads = [0, 0], strides = [1]} : f32[1, 2, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-zero-stuffing", case = "stays: Tanh is another op"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-zero-stuffing", case = "stays: Tanh is another op"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3]
  %1 = onnx.Tanh(%0) : f32[1, 1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "col2im-from-conv-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 5, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[5, 1, 1, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 5, 5, 1]} : f32[1, 5, 5, 1]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "col2im-from-conv-transpose", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 5, 5]
  %1 = onnx.Col2Im(%0) {block_shape = [1, 5], image_shape = [5, 5]} : f32[1, 1, 5, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "col2im-from-conv-transpose", case = "stays: Tanh is another op"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 5, 5]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 5, 5]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "col2im-from-conv-transpose", case = "stays: Tanh is another op"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 5, 5]
  %1 = onnx.Tanh(%0) : f32[1, 5, 5]
  onnx.Output(%1) {name = "y"}
}
