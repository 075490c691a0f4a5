// RUN: onnxc-opt %s --split-input-file --target opencv-dnn -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "affine-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [1.0, 2.0, 3.0, 4.0]>} : f32[4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "affine-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[4], [1.0, 2.0, 3.0, 4.0]>} : f32[4]
  %y = onnx.Mul(%a, %c) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "affine-fusion", case = "stays: the factor is computed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CONV]], %[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "affine-fusion", case = "stays: the factor is computed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %y = onnx.Mul(%a, %x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-activation-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TANH]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[RESHAPE]], %[[C]], %[[C]], %[[C]], %[[C]]) {epsilon = 0.125} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "channel-activation-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Tanh(%x) : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
  %y = onnx.BatchNormalization(%a, %c, %c, %c, %c) {epsilon = 0.125} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-activation-fusion", case = "stays: after a Conv"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[CONV]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.125} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "channel-activation-fusion", case = "stays: after a Conv"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
  %y = onnx.BatchNormalization(%a, %c, %c, %c, %c) {epsilon = 0.125} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "activation-after-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {hazard = "activation-after-matmul", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Input() {name = "w"} : f32[3, 3]
  %a = onnx.MatMul(%x, %w) : f32[2, 3]
  %y = onnx.Relu(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "activation-after-matmul", case = "stays: Softmax in place of Relu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[MAT_MUL]]) {axis = 1} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {hazard = "activation-after-matmul", case = "stays: Softmax in place of Relu"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Input() {name = "w"} : f32[3, 3]
  %a = onnx.MatMul(%x, %w) : f32[2, 3]
  %y = onnx.Softmax(%a) {axis = 1} : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-of-input-and-constant", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[C]], %[[RESHAPE]]) {axis = 1} : f32[1, 3, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {hazard = "concat-of-input-and-constant", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 3, 4], [2.2, 1.5, 1.5, 0.9, 0.9, 0.8, 1.1, 2.4, 2.4, 1.1, 2.1, 2.4]>} : f32[1, 1, 3, 4]
  %2 = onnx.Concat(%1, %0) {axis = 1} : f32[1, 3, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "concat-of-input-and-constant", case = "stays: both are inputs"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT_2]], %[[INPUT]]) {axis = 1} : f32[1, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {hazard = "concat-of-input-and-constant", case = "stays: both are inputs", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Concat(%1, %0) {axis = 1} : f32[1, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "free-size-noted-twice", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[n, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[n, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[MUL]], %[[MUL_2]]) {axis = 1} : f32[n, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {hazard = "free-size-noted-twice", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2]
  %1 = onnx.Mul(%0, %0) : f32[n, 2]
  %2 = onnx.Concat(%1, %0) {axis = 1} : f32[n, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "free-size-noted-twice", case = "stays: neither may broadcast"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[n, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RELU]], %[[INPUT]]) {axis = 1} : f32[n, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {hazard = "free-size-noted-twice", case = "stays: neither may broadcast", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2]
  %1 = onnx.Relu(%0) : f32[n, 2]
  %2 = onnx.Concat(%1, %0) {axis = 1} : f32[n, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[EXP]]) {axes = [2, 3]} : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[EXP]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[RESHAPE]], %[[REDUCE_SUM]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "false-softmax", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Exp(%0) : f32[1, 2, 3, 4]
  %2 = onnx.ReduceSum(%1) {axes = [2, 3]} : f32[1, 2, 1, 1]
  %3 = onnx.Div(%1, %2) : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softmax", case = "stays: it is Softmax"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[EXP]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[EXP]], %[[REDUCE_SUM]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "false-softmax", case = "stays: it is Softmax", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Exp(%0) : f32[1, 2, 3, 4]
  %2 = onnx.ReduceSum(%1) {axes = [3]} : f32[1, 2, 3, 1]
  %3 = onnx.Div(%1, %2) : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-normalize", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_L2:.*]] = onnx.ReduceL2(%[[INPUT]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[REDUCE_L2]]) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "false-normalize", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.ReduceL2(%0) {axes = [3]} : f32[1, 2, 3, 1]
  %2 = onnx.Div(%0, %1) : f32[1, 2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-normalize", case = "stays: ReduceL1 in place of ReduceL2"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_L1:.*]] = onnx.ReduceL1(%[[INPUT]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[REDUCE_L1]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "false-normalize", case = "stays: ReduceL1 in place of ReduceL2", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.ReduceL1(%0) {axes = [3]} : f32[1, 2, 3, 1]
  %2 = onnx.Div(%0, %1) : f32[1, 2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-mish", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SOFTPLUS:.*]] = onnx.Softplus(%[[INPUT_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[SOFTPLUS]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TANH]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-mish", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Softplus(%1) : f32[1, 2, 3, 4]
  %3 = onnx.Tanh(%2) : f32[1, 2, 3, 4]
  %4 = onnx.Mul(%0, %3) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-mish", case = "stays: it is Mish"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SOFTPLUS:.*]] = onnx.Softplus(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[SOFTPLUS]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[TANH]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-mish", case = "stays: it is Mish", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Softplus(%0) : f32[1, 2, 3, 4]
  %2 = onnx.Tanh(%1) : f32[1, 2, 3, 4]
  %3 = onnx.Mul(%0, %2) : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-celu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[DIV]]) {alpha = 1.0} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ELU]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[C_2]], %[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-celu", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Div(%0, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Elu(%3) {alpha = 1.0} : f32[1, 2, 3, 4]
  %5 = onnx.Mul(%2, %4) : f32[1, 2, 3, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-celu", case = "stays: Sub in place of Div"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[SUB]]) {alpha = 1.0} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[C_2]], %[[ELU]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-celu", case = "stays: Sub in place of Div", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Sub(%0, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Elu(%3) {alpha = 1.0} : f32[1, 2, 3, 4]
  %5 = onnx.Mul(%2, %4) : f32[1, 2, 3, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softplus", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[EXP]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ADD]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[LOG]]) {name = "y"}
builtin.module attributes {hazard = "false-softplus", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Exp(%0) : f32[1, 2, 3, 4]
  %3 = onnx.Add(%2, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Log(%3) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softplus", case = "stays: Abs in place of Exp"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[ADD]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[LOG]]) {name = "y"}
builtin.module attributes {hazard = "false-softplus", case = "stays: Abs in place of Exp", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Abs(%0) : f32[1, 2, 3, 4]
  %3 = onnx.Add(%2, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Log(%3) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-gelu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.4142{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[DIV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ERF]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %[[ADD]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[RESHAPE]], %[[C_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {hazard = "false-gelu", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %4 = onnx.Constant() {value = dense<f32[], [1.4142135]>} : f32[]
  %5 = onnx.Div(%0, %4) : f32[1, 2, 3, 4]
  %6 = onnx.Erf(%5) : f32[1, 2, 3, 4]
  %7 = onnx.Add(%6, %2) : f32[1, 2, 3, 4]
  %8 = onnx.Mul(%1, %7) : f32[1, 2, 3, 4]
  %9 = onnx.Mul(%8, %3) : f32[1, 2, 3, 4]
  onnx.Output(%9) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-gelu", case = "stays: it is Gelu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.4142{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[DIV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ERF]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[ADD]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {hazard = "false-gelu", case = "stays: it is Gelu", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[], [1.4142135]>} : f32[]
  %4 = onnx.Div(%0, %3) : f32[1, 2, 3, 4]
  %5 = onnx.Erf(%4) : f32[1, 2, 3, 4]
  %6 = onnx.Add(%5, %1) : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%0, %6) : f32[1, 2, 3, 4]
  %8 = onnx.Mul(%7, %2) : f32[1, 2, 3, 4]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-geluapproximation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.7978{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[C_2]], %[[MUL_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[MUL_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[C_3]], %[[ADD]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[MUL_4]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[C]], %[[TANH]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[INPUT]], %[[ADD_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL_5]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_6:.*]] = onnx.Mul(%[[C_2]], %[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_6]]) {name = "y"}
builtin.module attributes {hazard = "false-geluapproximation", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[], [0.7978846]>} : f32[]
  %4 = onnx.Mul(%0, %0) : f32[1, 2, 3, 4]
  %5 = onnx.Mul(%0, %4) : f32[1, 2, 3, 4]
  %6 = onnx.Mul(%2, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Add(%0, %6) : f32[1, 2, 3, 4]
  %8 = onnx.Mul(%3, %7) : f32[1, 2, 3, 4]
  %9 = onnx.Tanh(%8) : f32[1, 2, 3, 4]
  %10 = onnx.Add(%1, %9) : f32[1, 2, 3, 4]
  %11 = onnx.Mul(%0, %10) : f32[1, 2, 3, 4]
  %12 = onnx.Mul(%2, %11) : f32[1, 2, 3, 4]
  onnx.Output(%12) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-geluapproximation", case = "stays: it is Gelu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.0447{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [0.7978{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[C_3]], %[[MUL_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[MUL_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[C_4]], %[[ADD]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[MUL_4]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[C]], %[[TANH]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[INPUT]], %[[ADD_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_6:.*]] = onnx.Mul(%[[C_2]], %[[MUL_5]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_6]]) {name = "y"}
builtin.module attributes {hazard = "false-geluapproximation", case = "stays: it is Gelu", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[], [0.044715]>} : f32[]
  %4 = onnx.Constant() {value = dense<f32[], [0.7978846]>} : f32[]
  %5 = onnx.Mul(%0, %0) : f32[1, 2, 3, 4]
  %6 = onnx.Mul(%0, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%3, %6) : f32[1, 2, 3, 4]
  %8 = onnx.Add(%0, %7) : f32[1, 2, 3, 4]
  %9 = onnx.Mul(%4, %8) : f32[1, 2, 3, 4]
  %10 = onnx.Tanh(%9) : f32[1, 2, 3, 4]
  %11 = onnx.Add(%1, %10) : f32[1, 2, 3, 4]
  %12 = onnx.Mul(%0, %11) : f32[1, 2, 3, 4]
  %13 = onnx.Mul(%2, %12) : f32[1, 2, 3, 4]
  onnx.Output(%13) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "softmax-without-a-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[EXP]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[EXP]], %[[RESHAPE]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "softmax-without-a-sum", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Exp(%0) : f32[1, 2, 3, 4]
  %2 = onnx.Div(%1, %1) : f32[1, 2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "softmax-without-a-sum", case = "stays: divided by another tensor"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[EXP]], %[[SIGMOID]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {hazard = "softmax-without-a-sum", case = "stays: divided by another tensor"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Exp(%0) : f32[1, 2, 3, 4]
  %2 = onnx.Sigmoid(%0) : f32[1, 2, 3, 4]
  %3 = onnx.Div(%1, %2) : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}
