// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "conv-transpose-then-crop", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [1.8, -0.1]>} : f32[2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]], %[[C_2]]) {dilations = [2], group = 1, output_padding = [0], pads = [0, 0], strides = [2]} : f32[4, 2, 17]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONV_TRANSPOSE]]) {axis = 2, end = 17, start = 1, step = 1} : f32[4, 2, 16]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-then-crop", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 8]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 2], [0.2, 0.7, -0.5, 0.3, -0.6, 0.2, 0.1, -0.3]>} : f32[2, 2, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.8, -0.1]>} : f32[2]
  %3 = onnx.ConvTranspose(%0, %1, %2) {dilations = [2], group = 1, output_padding = [1], pads = [1, 1], strides = [2]} : f32[4, 2, 16]
  onnx.Output(%3) {name = "y"}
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
  %1 = onnx.Constant() {value = dense<f32[2, 1, 3, 3], [0.7, -0.2, -0.5, 0.4, 0.7, -0.4, -0.3, -0.8, 0.9, 0.9, 0.4, 0.1, 0.1, 0.3, 0.5, 0.1, 0.5, 0.0]>} : f32[2, 1, 3, 3]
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
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [1.8, 1.8, -0.1, -0.1]>} : f32[4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[4, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C_2]], %[[C]]) {dilations = [1], group = 1, pads = [1, 1], strides = [1]} : f32[4, 4, 9]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [8, 2, 9]} : f32[8, 2, 9]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1]} : f32[8, 9, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [4, 2, 18]} : f32[4, 2, 18]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE_2]]) {axis = 2, end = 17, start = 1, step = 1} : f32[4, 2, 16]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-sub-pixel-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 8]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 2], [0.2, 0.7, -0.5, 0.3, -0.6, 0.2, 0.1, -0.3]>} : f32[2, 2, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.8, -0.1]>} : f32[2]
  %3 = onnx.ConvTranspose(%0, %1, %2) {dilations = [2], group = 1, output_padding = [1], pads = [1, 1], strides = [2]} : f32[4, 2, 16]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-sub-pixel-conv", case = "stays: the ConvTranspose has strides = [1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [1.8, -0.1]>} : f32[2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]], %[[C_2]]) {dilations = [2], group = 1, output_padding = [1], pads = [1, 1], strides = [1]} : f32[4, 2, 9]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-sub-pixel-conv", case = "stays: the ConvTranspose has strides = [1]"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 8]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 2], [0.2, 0.7, -0.5, 0.3, -0.6, 0.2, 0.1, -0.3]>} : f32[2, 2, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.8, -0.1]>} : f32[2]
  %3 = onnx.ConvTranspose(%0, %1, %2) {dilations = [2], group = 1, output_padding = [1], pads = [1, 1], strides = [1]} : f32[4, 2, 9]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-transpose-from-zero-stuffing", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 1, 3], [0.0, 0.1, -0.1, -0.2, 0.8, -0.3]>} : f32[2, 1, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 2, 0, 0, 2], value = 0.0} : f32[1, 1, 7]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[C]]) {dilations = [1], group = 1, pads = [0, 0], strides = [1]} : f32[1, 2, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-transpose-from-zero-stuffing", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.1, 0.1, 0.0, -0.3, 0.8, -0.2]>} : f32[1, 2, 3]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [1], group = 1, output_padding = [0], pads = [0, 0], strides = [1]} : f32[1, 2, 5]
  onnx.Output(%2) {name = "y"}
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

// CHECK-LABEL: rewrite = "col2im-from-conv-transpose", case = "stays: its block has a free size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, width, 5]
// CHECK-NEXT:  %[[COL2IM:.*]] = onnx.Col2Im(%[[INPUT]]) {block_shape = [1, dim<width>], image_shape = [5, dim<width>]} : f32[1, channels, rows, columns]
// CHECK-NEXT:  onnx.Output(%[[COL2IM]]) {name = "y"}
builtin.module attributes {rewrite = "col2im-from-conv-transpose", case = "stays: its block has a free size"} {
  %0 = onnx.Input() {name = "x"} : f32[1, width, 5]
  %1 = onnx.Col2Im(%0) {block_shape = [1, dim<width>], image_shape = [5, dim<width>]} : f32[1, channels, rows, columns]
  onnx.Output(%1) {name = "y"}
}
