// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "conv-then-live-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 4, 2, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 4, 1, 1]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONV]], %[[RESHAPE]]) : f32[2, 4, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "conv-then-live-bias", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[4]
  %2 = onnx.Constant() {value = blob<f32[4, 4, 2, 3], "zcyMv2ZmBsAzMxPAmpmZvgAAgL/NzMy+zczMPgAAgD/NzIw/ZmamP5qZmb6amZk+mpmZPjMzM79mZmY/MzOzP2Zm5r+amZk+zcyMvwAAIEAzMzM/MzPzP2ZmZr9mZqa/MzMzP2Zm5j/NzEw+zczMvjMzM78AAIA/zcxMvgAAAMAAAAA/MzMzP5qZ2T/NzEw/AACAvwAAgL8zM7M/zczMPWZmZj/NzCzAzczMPZqZGb8AAAC/mpkZv2ZmZr/NzEy+zcxMPs3MTL4AAAC/zcyMv2Zmpr8AAAC/AADAv83MzD4AAAC/mpkZv83MzD0AAMC/ZmbmP83MTL4AAIC/Zmamv2Zmpj8zM7M/MzPzP83MzL0AAAC/ZmZmP83MTD4AAAC/AACAP5qZ2b/NzMw+zczMv83MzD1mZqa/AAAAv2Zmpj/NzEy/zcyMP83MzL7NzEy+zczMvjMzsz8zM7M/zcyMP5qZmT4zM/O/mpnZv2ZmZr+amRlAzcxMv83MTD+amZk+">} : f32[4, 4, 2, 3]
  %3 = onnx.Conv(%0, %2, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 4, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-then-live-bias", case = "stays: it has no live bias"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 1, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 1, 5]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]]) {dilations = [1, 1], group = 2, pads = [0, 2, 0, 2], strides = [2, 2]} : f32[2, 2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-then-live-bias", case = "stays: it has no live bias"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 1, 1]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 1, 5]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [0, 2, 0, 2], strides = [2, 2]} : f32[2, 2, 1, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-after-irregular-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 3, 4, 6]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT_2]]) {mode = "constant", pads = [0, 0, 0, 2, 0, 0, 0, 1], value = 0.0} : f32[1, 3, 4, 9]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[INPUT]]) {dilations = [1, 1], group = 3, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 3, 4, 7]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-after-irregular-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 1, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 3, 4, 6]
  %2 = onnx.Conv(%1, %0) {dilations = [1, 1], group = 3, pads = [0, 2, 0, 1], strides = [1, 1]} : f32[1, 3, 4, 7]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-after-irregular-pad", case = "stays: the Conv has pads = [0, 2, 0, 2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 3, 4, 6]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT_2]], %[[INPUT]]) {dilations = [1, 1], group = 3, pads = [0, 2, 0, 2], strides = [1, 1]} : f32[1, 3, 4, 8]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-after-irregular-pad", case = "stays: the Conv has pads = [0, 2, 0, 2]"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 1, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 3, 4, 6]
  %2 = onnx.Conv(%1, %0) {dilations = [1, 1], group = 3, pads = [0, 2, 0, 2], strides = [1, 1]} : f32[1, 3, 4, 8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-depth-in-channels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 5, 2, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [-0.3645{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 5, 10]} : f32[1, 1, 5, 10]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1, 3]} : f32[1, 5, 1, 10]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [5, 1, 2, 5]} : f32[5, 1, 2, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 3], [0.2, 0.2, 0.1]>} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE_2]], %[[C_2]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[5, 1, 2, 3]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 5, 1, 6]} : f32[1, 5, 1, 6]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE_3]]) {perm = [0, 2, 1, 3]} : f32[1, 1, 5, 6]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[TRANSPOSE_2]]) {shape = [1, 1, 5, 2, 3]} : f32[1, 1, 5, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_4]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-depth-in-channels", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 5, 2, 5]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 1, 3], [0.2, 0.2, 0.1]>} : f32[1, 1, 1, 1, 3]
  %2 = onnx.Constant() {value = dense<f32[1], [-0.3645175]>} : f32[1]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1, 1], group = 1, pads = [0, 0, 0, 0, 0, 0], strides = [1, 1, 1]} : f32[1, 1, 5, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-depth-in-channels", case = "stays: it has at most two dimensions"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 2], [0.5, 0.5]>} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-depth-in-channels", case = "stays: it has at most two dimensions"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 2], [0.5, 0.5]>} : f32[1, 1, 1, 2]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-at-common-stride", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 1, 2, 1], [-0.1, 0.1, 0.0, -0.3, 0.8, -0.2]>} : f32[3, 1, 2, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 3, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 3, 5, 7]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONV]]) {axis = 2, end = 5, start = 0, step = 2} : f32[2, 3, 3, 7]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-at-common-stride", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
  %1 = onnx.Constant() {value = dense<f32[3, 1, 2, 1], [-0.1, 0.1, 0.0, -0.3, 0.8, -0.2]>} : f32[3, 1, 2, 1]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 3, pads = [0, 0, 0, 0], strides = [2, 1]} : f32[2, 3, 3, 7]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-at-common-stride", case = "stays: the Conv has strides = [2, 2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 1, 2, 1], [-0.1, 0.1, 0.0, -0.3, 0.8, -0.2]>} : f32[3, 1, 2, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 3, pads = [0, 0, 0, 0], strides = [2, 2]} : f32[2, 3, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-at-common-stride", case = "stays: the Conv has strides = [2, 2]"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
  %1 = onnx.Constant() {value = dense<f32[3, 1, 2, 1], [-0.1, 0.1, 0.0, -0.3, 0.8, -0.2]>} : f32[3, 1, 2, 1]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 3, pads = [0, 0, 0, 0], strides = [2, 2]} : f32[2, 3, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-on-repeated-channels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 1, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [-0.8, 0.2, 0.1, -0.3]>} : f32[4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [5, 2, 1, 1]} : f32[5, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [5, 2, 1, 1]} : f32[5, 2, 1, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 2} : f32[5, 2, 2, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[CONCAT]]) {shape = [5, 4, 1]} : f32[5, 4, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE_3]], %[[C]], %[[C_2]]) {dilations = [2], group = 4, pads = [1, 1], strides = [1]} : f32[5, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-repeated-channels", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2, 1]
  %1 = onnx.Constant() {value = dense<f32[4, 1, 2], [-0.4, -0.5, -0.1, -0.5, 0.2, 0.8, 0.3, -0.7]>} : f32[4, 1, 2]
  %2 = onnx.Constant() {value = dense<f32[4], [-0.8, 0.2, 0.1, -0.3]>} : f32[4]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [2], group = 2, pads = [1, 1], strides = [1]} : f32[5, 4, 1]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-on-repeated-channels", case = "stays: it is not depthwise with a multiplier"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 2], [0.5, 0.5]>} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-repeated-channels", case = "stays: it is not depthwise with a multiplier"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 2], [0.5, 0.5]>} : f32[1, 1, 1, 2]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-group-by-group", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4, 2, 2, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 2, start = 0, step = 1} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 4, start = 2, step = 1} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 0, end = 2, start = 0, step = 1} : f32[2, 2, 2, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 0, end = 4, start = 2, step = 1} : f32[2, 2, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[SLICE]], %[[SLICE_3]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, 5]
// CHECK-NEXT:  %[[CONV_2:.*]] = onnx.Conv(%[[SLICE_2]], %[[SLICE_4]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, 5]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[CONV]], %[[CONV_2]]) {axis = 1} : f32[2, 4, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "conv-group-by-group", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[4, 2, 2, 2]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 4, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-group-by-group", case = "stays: it does not have 2 to 64 groups"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 1, 7]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.1257{{[0-9]*}}, -0.2265{{[0-9]*}}]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]], %[[C]]) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-group-by-group", case = "stays: it does not have 2 to 64 groups"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 1, 7]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 1, 3]
  %2 = onnx.Constant() {value = dense<f32[2], [0.1257592, -0.22650203]>} : f32[2]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-block-diagonal-weights", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 4, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-block-diagonal-weights", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4, 2, 2, 2], [1.9, -0.8, -1.3, 0.7, -0.5, -0.9, -0.3, -0.3, 0.8, -0.9, -2.4, -0.1, -0.1, 1.7, 0.4, -1.1, 0.6, -1.6, -1.0, -0.2, -0.1, 0.2, -0.6, -0.6, -0.3, 0.2, 0.5, -0.4, 0.2, -0.6, 1.4, 0.3]>} : f32[4, 2, 2, 2]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-block-diagonal-weights", case = "stays: an operand of the Conv is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4, 2, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]]) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-block-diagonal-weights", case = "stays: an operand of the Conv is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[4, 2, 2, 2]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-dilated-kernel", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-dilated-kernel", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 2, 2], [7.0, 2.0, 1.0, 9.0]>} : f32[1, 1, 2, 2]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [2, 2], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-with-dilated-kernel", case = "stays: an operand of the ConvTranspose is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[INPUT_2]]) {dilations = [2, 2], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV_TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-with-dilated-kernel", case = "stays: an operand of the ConvTranspose is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 2, 2]
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [2, 2], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dilated-conv-on-patches", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4, 1, 6, 6]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT_2]]) {mode = "constant", pads = [0, 0, 0, 1, 0, 0, 0, 1], value = 0.0} : f32[4, 1, 6, 8]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[PAD]]) {axis = 2, end = 2, start = 0, step = 1} : f32[4, 1, 2, 8]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 2, end = 4, start = 2, step = 1} : f32[4, 1, 2, 8]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[PAD]]) {axis = 2, end = 6, start = 4, step = 1} : f32[4, 1, 2, 8]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}, %{{.*}}) {axis = 2} : f32[4, 1, 3, 16]
// CHECK:       %[[SLICE_4:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 4, start = 0, step = 1} : f32[4, 3, 2, 4]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 6, start = 2, step = 1} : f32[4, 3, 2, 4]
// CHECK-NEXT:  %[[SLICE_6:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 8, start = 4, step = 1} : f32[4, 3, 2, 4]
// CHECK:       %[[CONCAT_2:.*]] = onnx.Concat(%{{.*}}, %{{.*}}, %{{.*}}) {axis = 2} : f32[4, 3, 3, 8]
// CHECK:       %[[CONV:.*]] = onnx.Conv(%{{.*}}, %{{.*}}) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "dilated-conv-on-patches", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Input() {name = "w"} : f32[4, 1, 6, 6]
  %2 = onnx.Conv(%1, %0) {dilations = [2, 2], group = 1, pads = [0, 1, 0, 1], strides = [1, 1]} : f32[4, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dilated-conv-on-patches", case = "stays: it is not dilated"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 10]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 1, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 1, 7]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "dilated-conv-on-patches", case = "stays: it is not dilated"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 10]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 4], [0.95008844, -0.1513572, -0.10321885, 0.41059852]>} : f32[1, 1, 1, 4]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 1, 7]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-after-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 7]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[3, 2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 0, 0, 0], value = 0.0} : f32[2, 2, 8]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[C]]) {dilations = [1], group = 1, pads = [0, 0], strides = [2]} : f32[2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-after-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 7]
  %1 = onnx.Constant() {value = dense<f32[3, 2, 3], [-1.3, -0.7, -0.7, 0.2, -2.6, 0.1, -0.8, -2.2, -2.2, 0.7, -1.1, 0.1, -0.2, -1.3, -0.5, -1.1, -0.6, -2.1]>} : f32[3, 2, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1], group = 1, pads = [1, 0], strides = [2]} : f32[2, 3, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-after-pad", case = "stays: it has no pads"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 6, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 6, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.1257{{[0-9]*}}, -0.2265{{[0-9]*}}]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-after-pad", case = "stays: it has no pads"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 6, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 6, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.1257592, -0.22650203]>} : f32[2]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-from-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 2, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 2, end = 4, start = 0, step = 1} : f32[2, 2, 4, 6]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 2, end = 5, start = 1, step = 1} : f32[2, 2, 4, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [2, 2, 1, 24]} : f32[2, 2, 1, 24]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [2, 2, 1, 24]} : f32[2, 2, 1, 24]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 2} : f32[2, 2, 2, 24]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[CONCAT]]) {shape = [2, 4, 4, 6]} : f32[2, 4, 4, 6]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[RESHAPE_3]]) {axis = 3, end = 5, start = 0, step = 1} : f32[2, 4, 4, 5]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[RESHAPE_3]]) {axis = 3, end = 6, start = 1, step = 1} : f32[2, 4, 4, 5]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[SLICE_3]]) {shape = [2, 4, 1, 20]} : f32[2, 4, 1, 20]
// CHECK-NEXT:  %[[RESHAPE_5:.*]] = onnx.Reshape(%[[SLICE_4]]) {shape = [2, 4, 1, 20]} : f32[2, 4, 1, 20]
// CHECK-NEXT:  %[[CONCAT_2:.*]] = onnx.Concat(%[[RESHAPE_4]], %[[RESHAPE_5]]) {axis = 2} : f32[2, 4, 2, 20]
// CHECK-NEXT:  %[[RESHAPE_6:.*]] = onnx.Reshape(%[[CONCAT_2]]) {shape = [2, 1, 8, 20]} : f32[2, 1, 8, 20]
// CHECK-NEXT:  %[[RESHAPE_7:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 2, 8]} : f32[1, 1, 2, 8]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE_7]], %[[RESHAPE_6]]) : f32[2, 1, 2, 20]
// CHECK-NEXT:  %[[RESHAPE_8:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [2, 2, 4, 5]} : f32[2, 2, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_8]]) {name = "y"}
builtin.module attributes {rewrite = "conv-from-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 2, 2]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 5, 6]
  %2 = onnx.Conv(%1, %0) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-from-matmul", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 2, n]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT_2]], %[[INPUT]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, -n + 7]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-from-matmul", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 2, n]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 5, 6]
  %2 = onnx.Conv(%1, %0) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, -n + 7]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dilated-conv-on-stacked-taps", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 2, 6, 7]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[PAD]]) {axis = 2, end = 4, start = 0, step = 1} : f32[1, 2, 4, 7]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 2, end = 6, start = 2, step = 1} : f32[1, 2, 4, 7]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE_2]]) {axis = 1} : f32[1, 4, 4, 7]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 3, end = 3, start = 0, step = 2} : f32[1, 4, 4, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 3, end = 5, start = 2, step = 2} : f32[1, 4, 4, 2]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 3, end = 7, start = 4, step = 2} : f32[1, 4, 4, 2]
// CHECK-NEXT:  %[[CONCAT_2:.*]] = onnx.Concat(%[[SLICE_3]], %[[SLICE_4]], %[[SLICE_5]]) {axis = 1} : f32[1, 12, 4, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT_2]]) {perm = [0, 3, 2, 1]} : f32[2, 3, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [2, 12, 1, 1]} : f32[2, 12, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[CONCAT_2]], %[[RESHAPE]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "dilated-conv-on-stacked-taps", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 2, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [2, 2], group = 1, pads = [1, 0, 0, 1], strides = [1, 2]} : f32[1, 2, 4, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dilated-conv-on-stacked-taps", case = "stays: two groups"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1, 2, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]]) {dilations = [2, 2], group = 2, pads = [1, 0, 0, 1], strides = [1, 2]} : f32[1, 2, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "dilated-conv-on-stacked-taps", case = "stays: two groups"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[2, 1, 2, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [2, 2], group = 2, pads = [1, 0, 0, 1], strides = [1, 2]} : f32[1, 2, 4, 2]
  onnx.Output(%2) {name = "y"}
}
