// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "exp-from-softmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 200, min = -200} : f32[2, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CLIP]]) {shape = [12, 1]} : f32[12, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[RESHAPE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[12, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[PAD]]) {axis = 1} : f32[12, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[SOFTMAX]]) {axis = 1, end = 1, start = 0, step = 1} : f32[12, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SOFTMAX]]) {axis = 1, end = 2, start = 1, step = 1} : f32[12, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SLICE]], %[[SLICE_2]]) : f32[12, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[DIV]]) {shape = [2, 6]} : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "exp-from-softmax", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Exp(%0) : f32[2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "exp-from-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SIGMOID_2:.*]] = onnx.Sigmoid(%[[NEG]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SIGMOID]], %[[SIGMOID_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "exp-from-sigmoid", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Exp(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expm1-from-tanh", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[MUL]]) : f32[2, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[EXP]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[TANH]], %[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "expm1-from-tanh", case = "fires", declines = "never", opset = "29", oracle = "reference"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Expm1(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "log1p-from-log", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 1, min = -0.5} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[CLIP]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RELU]], %[[C_3]]) : f32[2, 3]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[CLIP]], %[[SUB]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_3:.*]] = onnx.Add(%[[CLIP]], %[[C_4]]) : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB_2]], %[[ADD_3]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD_4:.*]] = onnx.Add(%[[LOG]], %[[DIV]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD_4]]) {name = "y"}
builtin.module attributes {rewrite = "log1p-from-log", case = "fires", declines = "never", floats = "-0.9 to 4", opset = "29", oracle = "reference"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Log1p(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "log-from-pow", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 8]
// CHECK:       %[[POW:.*]] = onnx.Pow(%[[INPUT]], %{{.*}}) : f32[3, 8]
// CHECK:       %[[DIV:.*]] = onnx.Div(%{{.*}}, %[[POW]]) : f32[3, 8]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[POW]], %[[DIV]]) : f32[3, 8]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[SUB]], %{{.*}}) : f32[3, 8]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 1.0e+36, min = 1.0e-36} : f32[3, 8]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[MUL]]) {max = 82.8987217304632, min = -82.8987217304632} : f32[3, 8]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[CLIP_2]]) : f32[3, 8]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[NEG]]) : f32[3, 8]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[CLIP]], %[[EXP]]) : f32[3, 8]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[MUL_2]], %{{.*}}) : f32[3, 8]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[SUB_2]], %{{.*}}) : f32[3, 8]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %{{.*}}) : f32[3, 8]
// CHECK-NEXT:  %[[DIV_2:.*]] = onnx.Div(%[[MUL_3]], %[[ADD]]) : f32[3, 8]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL]], %[[DIV_2]]) : f32[3, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "log-from-pow", case = "fires", declines = "never", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 8]
  %1 = onnx.Log(%0) : f32[3, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pow-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[ABS]]) : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[LOG]]) {max = 1.0e+30, min = -1.0e+30} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %[[CLIP]]) : f32[2, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[MUL]]) : f32[2, 3]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[INPUT]], %{{.*}}) : bool[2, 3]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[INPUT_2]], %{{.*}}) : f32[3]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[MUL_2]]) : f32[3]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[FLOOR]], %{{.*}}) : f32[3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT_2]], %[[MUL_3]]) : f32[3]
// CHECK-NEXT:  %[[FLOOR_2:.*]] = onnx.Floor(%[[INPUT_2]]) : f32[3]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[INPUT_2]], %[[FLOOR_2]]) : f32[3]
// CHECK:       %[[SQRT:.*]] = onnx.Sqrt(%{{.*}}) : f32[2, 3]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %[[SQRT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "pow-from-exp", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Pow(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pow-from-exp", case = "stays: on integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i32[3]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[INPUT_2]]) : i32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "pow-from-exp", case = "stays: on integers"} {
  %0 = onnx.Input() {name = "x"} : i32[2, 3]
  %1 = onnx.Input() {name = "w"} : i32[3]
  %2 = onnx.Pow(%0, %1) : i32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sqrt-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[INPUT]]) : f32[2, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[LOG]], %[[C]]) : f32[2, 3, 1]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[MUL]]) : f32[2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[EXP]]) {name = "y"}
builtin.module attributes {rewrite = "sqrt-from-exp", case = "fires", declines = "never", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1]
  %1 = onnx.Sqrt(%0) : f32[2, 3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sine-by-polynomial", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 8]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %{{.*}}) : f32[3, 2, 8]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[MUL]]) : f32[3, 2, 8]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ROUND]], %{{.*}}) : f32[3, 2, 8]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MUL_2]]) : f32[3, 2, 8]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[ROUND]], %{{.*}}) : f32[3, 2, 8]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SUB]], %[[MUL_3]]) : f32[3, 2, 8]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[ROUND]], %{{.*}}) : f32[3, 2, 8]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[SUB_2]], %[[MUL_4]]) : f32[3, 2, 8]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[SUB_3]]) {max = 3.2, min = -3.2} : f32[3, 2, 8]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[CLIP]], %[[CLIP]]) : f32[3, 2, 8]
// CHECK:       %[[MUL_6:.*]] = onnx.Mul(%[[MUL_5]], %{{.*}}) : f32[3, 2, 8]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MUL_6]], %{{.*}}) : f32[3, 2, 8]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "sine-by-polynomial", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 8]
  %1 = onnx.Sin(%0) : f32[3, 2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tan-from-sine", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[SIN:.*]] = onnx.Sin(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[COS:.*]] = onnx.Cos(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SIN]], %[[COS]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "tan-from-sine", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Tan(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "erf-by-polynomial", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 4.0, min = -4.0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[CLIP]]) : f32[3, 4, 5]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %{{.*}}) : f32[3, 4, 5]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[ADD]], %[[MUL]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[MUL_3]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[ADD_2]], %[[MUL]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_3:.*]] = onnx.Add(%[[MUL_4]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[ADD_3]], %[[MUL]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_4:.*]] = onnx.Add(%[[MUL_5]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_6:.*]] = onnx.Mul(%[[ADD_4]], %[[MUL]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_5:.*]] = onnx.Add(%[[MUL_6]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_7:.*]] = onnx.Mul(%[[ADD_5]], %[[MUL]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_6:.*]] = onnx.Add(%[[MUL_7]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_8:.*]] = onnx.Mul(%[[CLIP]], %[[ADD_6]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[MUL_8]]) : f32[3, 4, 5]
// CHECK:       %[[MUL_9:.*]] = onnx.Mul(%[[SIGMOID]], %{{.*}}) : f32[3, 4, 5]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MUL_9]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "erf-by-polynomial", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Erf(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "atan-by-polynomial", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 1.0e+18, min = -1.0e+18} : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[CLIP]]) : f32[3, 4, 5]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MUL]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SQRT]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[CLIP]], %[[ADD_2]]) : f32[3, 4, 5]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[DIV]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[DIV]], %[[DIV]]) : f32[3, 4, 5]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[MUL_3]], %{{.*}}) : f32[3, 4, 5]
// CHECK:       %[[ADD_3:.*]] = onnx.Add(%[[MUL_4]], %{{.*}}) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[ADD_3]], %[[MUL_3]]) : f32[3, 4, 5]
// CHECK:       %[[ADD_4:.*]] = onnx.Add(%[[MUL_5]], %{{.*}}) : f32[3, 4, 5]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "atan-by-polynomial", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Atan(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "asin-by-polynomial", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 5]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[INPUT]]) : f32[5, 5]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[INPUT]], %{{.*}}) : f32[5, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[ADD]]) : f32[5, 5]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[MUL]]) : f32[5, 5]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SQRT]], %{{.*}}) : f32[5, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[ADD_2]]) : f32[5, 5]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[DIV]], %{{.*}}) : f32[5, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[DIV]], %[[DIV]]) : f32[5, 5]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[MUL_3]], %{{.*}}) : f32[5, 5]
// CHECK:       %[[ADD_3:.*]] = onnx.Add(%[[MUL_4]], %{{.*}}) : f32[5, 5]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[ADD_3]], %[[MUL_3]]) : f32[5, 5]
// CHECK:       %[[ADD_4:.*]] = onnx.Add(%[[MUL_5]], %{{.*}}) : f32[5, 5]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "asin-by-polynomial", case = "fires", declines = "never", floats = "0.1 to 0.9"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 5]
  %1 = onnx.Asin(%0) : f32[5, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "acos-from-asin", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 2]
// CHECK-NEXT:  %[[ASIN:.*]] = onnx.Asin(%[[INPUT]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.5707{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[ASIN]]) : f32[4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "acos-from-asin", case = "fires", declines = "never", floats = "0.1 to 0.9"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2]
  %1 = onnx.Acos(%0) : f32[4, 3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cosh-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[2, 6]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 6]
// CHECK-NEXT:  %[[EXP_2:.*]] = onnx.Exp(%[[NEG]]) : f32[2, 6]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[EXP]], %[[EXP_2]]) : f32[2, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ADD]], %[[C]]) : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "cosh-from-exp", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Cosh(%0) : f32[2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sinh-from-tanh", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[2, 6]
// CHECK-NEXT:  %[[COSH:.*]] = onnx.Cosh(%[[INPUT]]) : f32[2, 6]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[TANH]], %[[COSH]]) : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "sinh-from-tanh", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Sinh(%0) : f32[2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "asinh-from-log", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ABS]]) {max = 1000000000.0, min = -inf} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0e-09]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ABS]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[MUL]]) {max = inf, min = 1} : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[CLIP]], %[[CLIP]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[C_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[SQRT]], %[[C_3]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MUL_2]], %[[ADD_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[ADD_3:.*]] = onnx.Add(%[[CLIP]], %[[DIV]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[ADD_3]], %[[CLIP_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[LOG1P:.*]] = onnx.Log1p(%[[MUL_3]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[SIGN]], %[[LOG1P]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL_4]]) {name = "y"}
builtin.module attributes {rewrite = "asinh-from-log", case = "fires", declines = "never", opset = "29", oracle = "reference"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Asinh(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "acosh-from-log", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[SUB]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[SQRT_2:.*]] = onnx.Sqrt(%[[ADD]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SQRT]], %[[SQRT_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[INPUT]], %[[MUL]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[ADD_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[LOG]]) {name = "y"}
builtin.module attributes {rewrite = "acosh-from-log", case = "fires", declines = "never", floats = "1.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Acosh(%0) : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "atanh-from-log", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 2]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGN]], %[[C]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[ABS]], %[[C_2]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C_3]], %[[ABS]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MUL_2]], %[[SUB]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[LOG1P:.*]] = onnx.Log1p(%[[DIV]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[MUL]], %[[LOG1P]]) : f32[4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[MUL_3]]) {name = "y"}
builtin.module attributes {rewrite = "atanh-from-log", case = "fires", declines = "never", floats = "0.1 to 0.9", opset = "29", oracle = "reference"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2]
  %1 = onnx.Atanh(%0) : f32[4, 3, 2]
  onnx.Output(%1) {name = "y"}
}
