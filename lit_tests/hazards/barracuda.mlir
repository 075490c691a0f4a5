// RUN: onnxc-opt %s --split-input-file --target barracuda -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "reshape-taken-for-layout", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, n, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, n, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [dim<n>, 2]} : f32[n, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RESHAPE]]) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {hazard = "reshape-taken-for-layout", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, n, 1]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, n, 1]
  %y = onnx.Reshape(%a) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshape-taken-for-layout", case = "stays: the batch is kept, so the spelling disguises it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[n, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {hazard = "reshape-taken-for-layout", case = "stays: the batch is kept, so the spelling disguises it"} {
  %x = onnx.Input() {name = "x"} : f32[n, 2, 1, 1]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[n, 2, 1, 1]
  %y = onnx.Reshape(%a) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshape-taken-for-layout", case = "stays: without a convolution, no layout is guessed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, n, 1]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, n, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[RELU]]) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {hazard = "reshape-taken-for-layout", case = "stays: without a convolution, no layout is guessed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, n, 1]
  %a = onnx.Relu(%x) : f32[1, 2, n, 1]
  %y = onnx.Reshape(%a) {shape = [dim<n>, 1, 1, 2]} : f32[n, 1, 1, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshape-of-unsized-input", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, length]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[INPUT]]) : f32[1, 2, length]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAX]]) {shape = [1, 2, 1, dim<length>]} : f32[1, 2, 1, length]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 1, length]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "z"}
builtin.module attributes {hazard = "reshape-of-unsized-input", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, length]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %y = onnx.Reshape(%x) {shape = [1, 2, 1, dim<length>]} : f32[1, 2, 1, length]
  %z = onnx.Conv(%y, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 1, length]
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "reshape-of-unsized-input", case = "stays: only the batch is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 2, 9]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<batch>, 2, 3, 3]} : f32[batch, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[batch, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "z"}
builtin.module attributes {hazard = "reshape-of-unsized-input", case = "stays: only the batch is free"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 2, 9]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %y = onnx.Reshape(%x) {shape = [dim<batch>, 2, 3, 3]} : f32[batch, 2, 3, 3]
  %z = onnx.Conv(%y, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[batch, 2, 3, 3]
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-transpose-merge", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[TRANSPOSE]], %[[TRANSPOSE]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[MAX]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[TRANSPOSE]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "z"}
builtin.module attributes {hazard = "shared-transpose-merge", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %y = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  %z = onnx.Relu(%a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-transpose-merge", case = "stays: one reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TRANSPOSE]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {hazard = "shared-transpose-merge", case = "stays: one reader"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %y = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "shared-vector-freed", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[SIGN]], %[[SIGN]]) : f32[6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAX]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[SIGN]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[NEG]]) {name = "z"}
builtin.module attributes {hazard = "shared-vector-freed", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %a = onnx.Sign(%x) : f32[6]
  %y = onnx.Reshape(%a) {shape = [2, 3]} : f32[2, 3]
  %z = onnx.Neg(%a) : f32[6]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-vector-freed", case = "stays: Burst has a kernel for Abs"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ABS]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[ABS]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[NEG]]) {name = "z"}
builtin.module attributes {hazard = "shared-vector-freed", case = "stays: Burst has a kernel for Abs"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %a = onnx.Abs(%x) : f32[6]
  %y = onnx.Reshape(%a) {shape = [2, 3]} : f32[2, 3]
  %z = onnx.Neg(%a) : f32[6]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[IDENTITY:.*]] = onnx.Identity(%[[ADD]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[IDENTITY]], %[[C]]) {dilations = [1, 1], group = 1, pads = [1, 1, 1, 1], strides = [1, 1]} : f32[1, 2, 6, 6]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "linear-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %c = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %a = onnx.Add(%x, %c) : f32[1, 2, 4, 4]
  %y = onnx.Conv(%a, %w) {dilations = [1, 1], group = 1, pads = [1, 1, 1, 1], strides = [1, 1]} : f32[1, 2, 6, 6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "stays: nothing is padded"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[ADD]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "linear-fusion", case = "stays: nothing is padded"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %c = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %a = onnx.Add(%x, %c) : f32[1, 2, 4, 4]
  %y = onnx.Conv(%a, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "dense-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 3.0]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[1, 3, 2]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MAT_MUL]], %[[MAT_MUL]]) : f32[1, 3, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[MAX]], %[[C_2]]) : f32[1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {hazard = "dense-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 3, 2]
  %w = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2]
  %c = onnx.Constant() {value = dense<f32[2], [1.0, 3.0]>} : f32[2]
  %p = onnx.MatMul(%x, %w) : f32[1, 3, 2]
  %y = onnx.Sub(%p, %c) : f32[1, 3, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "dense-fusion", case = "stays: it adds a bias"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 3.0]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[1, 3, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "dense-fusion", case = "stays: it adds a bias"} {
  %x = onnx.Input() {name = "x"} : f32[1, 3, 2]
  %w = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2]
  %c = onnx.Constant() {value = dense<f32[2], [1.0, 3.0]>} : f32[2]
  %p = onnx.MatMul(%x, %w) : f32[1, 3, 2]
  %y = onnx.Add(%p, %c) : f32[1, 3, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "last-layer-left-behind", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TRANSPOSE]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[TRANSPOSE_2]]) : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[TRANSPOSE_2]], %[[TRANSPOSE_2]]) : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RELU]], %[[MAX]]) : f32[1, 4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "last-layer-left-behind", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %b = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  %c = onnx.Relu(%b) : f32[1, 4, 2, 4]
  %y = onnx.Add(%c, %b) : f32[1, 4, 2, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "last-layer-left-behind", case = "stays: one reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TRANSPOSE]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[TRANSPOSE_2]]) : f32[1, 4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {hazard = "last-layer-left-behind", case = "stays: one reader"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %b = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  %y = onnx.Relu(%b) : f32[1, 4, 2, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "stale-shapes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, height, width]
// CHECK-NEXT:  %[[SHAPE:.*]] = barracuda.Shape(%[[INPUT]]) : i64[4]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[SHAPE]]) {to = element<f32>} : f32[4]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[RETYPE]]) : f32[4]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[SIGN]]) {to = element<i64>} : i64[4]
// CHECK-NEXT:  %[[ZERO:.*]] = barracuda.Zero(%[[RETYPE_2]]) : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[ZERO]]) : f32[1, 2, height, width]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[ADD]]) : f32[1, 2, height, width]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {hazard = "stale-shapes", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, height, width]
  %y = onnx.Tanh(%x) : f32[1, 2, height, width]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "stale-shapes", case = "stays: one size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, width]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 2, 4, width]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {hazard = "stale-shapes", case = "stays: one size is free"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, width]
  %y = onnx.Tanh(%x) : f32[1, 2, 4, width]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "long-input-copied", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262144]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[1, 262144]
// CHECK-NEXT:  %[[NEG_2:.*]] = onnx.Neg(%[[NEG]]) : f32[1, 262144]
// CHECK-NEXT:  onnx.Output(%[[NEG_2]]) {name = "y"}
builtin.module attributes {hazard = "long-input-copied", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262144]
  onnx.Output(%x) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "long-input-copied", case = "stays: the batch may have any length"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[262144, 1]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {hazard = "long-input-copied", case = "stays: the batch may have any length"} {
  %x = onnx.Input() {name = "x"} : f32[262144, 1]
  onnx.Output(%x) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "shared-view-freed", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[3, 1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[SIGN]], %[[SIGN]]) : f32[3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAX]]) {shape = [1, 3]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[SIGN]]) {name = "z"}
builtin.module attributes {hazard = "shared-view-freed", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 1]
  %a = onnx.Sign(%x) : f32[3, 1]
  %r = onnx.Reshape(%a) {shape = [1, 3]} : f32[1, 3]
  onnx.Output(%r) {name = "y"}
  onnx.Output(%a) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-view-freed", case = "stays: every backend has a kernel for the operand"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TANH]]) {shape = [1, 3]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "z"}
builtin.module attributes {hazard = "shared-view-freed", case = "stays: every backend has a kernel for the operand"} {
  %x = onnx.Input() {name = "x"} : f32[3, 1]
  %a = onnx.Tanh(%x) : f32[3, 1]
  %r = onnx.Reshape(%a) {shape = [1, 3]} : f32[1, 3]
  onnx.Output(%r) {name = "y"}
  onnx.Output(%a) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-view-freed", case = "stays: the elements move, and so are copied"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[1, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SIGN]]) {shape = [1, 6]} : f32[1, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[SIGN]]) {name = "z"}
builtin.module attributes {hazard = "shared-view-freed", case = "stays: the elements move, and so are copied"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3]
  %a = onnx.Sign(%x) : f32[1, 2, 3]
  %r = onnx.Reshape(%a) {shape = [1, 6]} : f32[1, 6]
  onnx.Output(%r) {name = "y"}
  onnx.Output(%a) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "slice-past-a-short-count", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 5, start = 0, step = 2} : f32[2, 3]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE]]) {axis = 1} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = 3, start = 2, step = 1} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[SLICE_2]]) {name = "y"}
builtin.module attributes {hazard = "slice-past-a-short-count", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 6]
  %a = onnx.Slice(%x) {axis = 1, end = 5, start = 0, step = 2} : f32[2, 3]
  %y = onnx.Slice(%a) {axis = 1, end = 3, start = 2, step = 1} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "slice-past-a-short-count", case = "stays: its last step is whole"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 6, start = 0, step = 2} : f32[2, 3]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SLICE]]) {axis = 1, end = 3, start = 2, step = 1} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[SLICE_2]]) {name = "y"}
builtin.module attributes {hazard = "slice-past-a-short-count", case = "stays: its last step is whole"} {
  %x = onnx.Input() {name = "x"} : f32[2, 6]
  %a = onnx.Slice(%x) {axis = 1, end = 6, start = 0, step = 2} : f32[2, 3]
  %y = onnx.Slice(%a) {axis = 1, end = 3, start = 2, step = 1} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "shared-vector-freed", case = "fires: with no other reader"
// CHECK:       %[[SIGN:.*]] = onnx.Sign
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[SIGN]], %[[SIGN]]) : f32[6]
// CHECK-NEXT:  onnx.Reshape(%[[MAX]])
builtin.module attributes {hazard = "shared-vector-freed", case = "fires: with no other reader"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %a = onnx.Sign(%x) : f32[6]
  %y = onnx.Reshape(%a) {shape = [2, 3]} : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-freed-twice", case = "fires"
// CHECK:       %[[CONCAT:.*]] = onnx.Concat
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[CONCAT]], %[[CONCAT]]) : f32[2, 6]
// CHECK-NEXT:  onnx.Abs(%[[MAX]])
builtin.module attributes {hazard = "concat-freed-twice", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Concat(%x, %x) {axis = 1} : f32[2, 6]
  %a = onnx.Abs(%c) : f32[2, 6]
  %y = onnx.Reshape(%a) {shape = [3, 4]} : f32[3, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-freed-twice", case = "stays: CSharp has a kernel for Tanh"
// CHECK:       %[[CONCAT:.*]] = onnx.Concat
// CHECK-NEXT:  onnx.Tanh(%[[CONCAT]])
builtin.module attributes {hazard = "concat-freed-twice", case = "stays: CSharp has a kernel for Tanh"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Concat(%x, %x) {axis = 1} : f32[2, 6]
  %a = onnx.Tanh(%c) : f32[2, 6]
  %y = onnx.Reshape(%a) {shape = [3, 4]} : f32[3, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-freed-twice", case = "stays: nothing is reshaped"
// CHECK:       %[[CONCAT:.*]] = onnx.Concat
// CHECK-NEXT:  onnx.Abs(%[[CONCAT]])
builtin.module attributes {hazard = "concat-freed-twice", case = "stays: nothing is reshaped"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Concat(%x, %x) {axis = 1} : f32[2, 6]
  %y = onnx.Abs(%c) : f32[2, 6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-freed-twice", case = "fires: at rank 5, where CSharp has no Add"
// CHECK:       %[[CONCAT:.*]] = onnx.Concat
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[CONCAT]])
// CHECK-NEXT:  %[[BACK:.*]] = onnx.Neg(%[[NEG]])
// CHECK-NEXT:  onnx.Add(%[[BACK]],
builtin.module attributes {hazard = "concat-freed-twice", case = "fires: at rank 5, where CSharp has no Add"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3, 2, 2, 2]
  %c = onnx.Concat(%x, %x) {axis = 1} : f32[2, 6, 2, 2, 2]
  %a = onnx.Add(%c, %c) : f32[2, 6, 2, 2, 2]
  %y = onnx.Reshape(%a) {shape = [12, 8]} : f32[12, 8]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "fires: two constants would merge into a new shape"
// CHECK:       %[[ADD:.*]] = onnx.Add
// CHECK-NEXT:  %[[IDENTITY:.*]] = onnx.Identity(%[[ADD]])
// CHECK-NEXT:  onnx.Add(%[[IDENTITY]],
builtin.module attributes {hazard = "linear-fusion", case = "fires: two constants would merge into a new shape"} {
  %x = onnx.Input() {name = "x"} : f32[2, 4, 3, 2]
  %a = onnx.Constant() {value = dense<f32[2], [1.5, 2.5]>} : f32[2]
  %b = onnx.Constant() {value = dense<f32[1, 1], [1.5]>} : f32[1, 1]
  %p = onnx.Add(%x, %a) : f32[2, 4, 3, 2]
  %y = onnx.Add(%p, %b) : f32[2, 4, 3, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "stays: they merge into the shape of one"
// CHECK:       %[[ADD:.*]] = onnx.Add
// CHECK-NEXT:  onnx.Add(%[[ADD]],
builtin.module attributes {hazard = "linear-fusion", case = "stays: they merge into the shape of one"} {
  %x = onnx.Input() {name = "x"} : f32[2, 4, 3, 2]
  %a = onnx.Constant() {value = dense<f32[2], [1.5, 2.5]>} : f32[2]
  %b = onnx.Constant() {value = dense<f32[1], [1.5]>} : f32[1]
  %p = onnx.Add(%x, %a) : f32[2, 4, 3, 2]
  %y = onnx.Add(%p, %b) : f32[2, 4, 3, 2]
  onnx.Output(%y) {name = "y"}
}
