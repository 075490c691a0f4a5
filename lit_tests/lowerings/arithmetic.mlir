// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "larger-operand-first", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "larger-operand-first", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %2 = onnx.Add(%1, %0) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "larger-operand-first", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "larger-operand-first", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Add(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-over-one-run", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 1, 3]} : i64[1, 2, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1, 2, 1, 1], [0, 4]>} : i64[1, 2, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C]]) : i64[1, 2, 1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[ADD]]) {shape = [2, 3]} : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-over-one-run", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Constant() {value = dense<i64[2, 1], [0, 4]>} : i64[2, 1]
  %2 = onnx.Add(%0, %1) : i64[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-over-one-run", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-over-one-run", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Add(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sub-as-add", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[C]], %[[NEG]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "sub-as-add", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %2 = onnx.Sub(%1, %0) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sub-as-add", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "sub-as-add", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Sub(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-by-reciprocal", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 3]
// CHECK-NEXT:  %[[RECIPROCAL:.*]] = onnx.Reciprocal(%[[INPUT_2]]) : f32[1, 2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[RECIPROCAL]]) : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "div-by-reciprocal", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 3]
  %2 = onnx.Div(%0, %1) : f32[2, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-by-reciprocal", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[1, 2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "div-by-reciprocal", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 1]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 3, 1]
  %2 = onnx.Div(%0, %1) : f32[1, 2, 3, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-as-clip", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = -0.3085678517818451, min = -inf} : f32[8]
// CHECK-NEXT:  onnx.Output(%[[CLIP]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-as-clip", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[8]
  %1 = onnx.Constant() {value = dense<f32[1], [-0.30856785]>} : f32[1]
  %2 = onnx.Min(%0, %1) : f32[8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-as-clip", case = "stays: an operand of the Min is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[INPUT]], %[[INPUT_2]]) : f32[8]
// CHECK-NEXT:  onnx.Output(%[[MIN]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-as-clip", case = "stays: an operand of the Min is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[8]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.Min(%0, %1) : f32[8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-operands", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2, 3], [0, 0, 0, 4, 4, 4]>} : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "expand-operands", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Constant() {value = dense<i64[2, 1], [0, 4]>} : i64[2, 1]
  %2 = onnx.Add(%0, %1) : i64[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-operands", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "expand-operands", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Add(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "neg-as-mul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "neg-as-mul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Neg(%0) : f32[2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "neg-as-mul", case = "stays: it is unsigned"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[NEG]]) {name = "y"}
builtin.module attributes {rewrite = "neg-as-mul", case = "stays: it is unsigned"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 3]
  %1 = onnx.Neg(%0) : u8[2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sub-by-negation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[C]], %[[NEG]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "sub-by-negation", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %2 = onnx.Sub(%1, %0) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reciprocal-as-div", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C]], %[[INPUT]]) : f32[2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "reciprocal-as-div", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1]
  %1 = onnx.Reciprocal(%0) : f32[2, 3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-by-native-reciprocal", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.2]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[8, 1]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "div-by-native-reciprocal", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[8, 1]
  %1 = onnx.Constant() {value = dense<f32[], [5.0]>} : f32[]
  %2 = onnx.Div(%0, %1) : f32[8, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-by-native-reciprocal", case = "stays: the last bit matters"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[FLOOR]]) {name = "y"}
builtin.module attributes {rewrite = "div-by-native-reciprocal", case = "stays: the last bit matters"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Div(%x, %z) : f32[2, 3]
  %y = onnx.Floor(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-by-negation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 3, 4]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT_2]]) : f32[1, 3, 4]
// CHECK-NEXT:  %[[NEG_2:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 3, 4]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[NEG]], %[[NEG_2]]) : f32[2, 3, 4]
// CHECK-NEXT:  %[[NEG_3:.*]] = onnx.Neg(%[[MAX]]) : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[NEG_3]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-by-negation", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[1, 3, 4]
  %2 = onnx.Min(%1, %0) : f32[2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-by-negation", case = "stays: it is unsigned"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : u32[1, 3, 4]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[INPUT_2]], %[[INPUT]]) : u32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MIN]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-by-negation", case = "stays: it is unsigned"} {
  %0 = onnx.Input() {name = "x"} : u32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : u32[1, 3, 4]
  %2 = onnx.Min(%1, %0) : u32[2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-by-where", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 3, 4]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[INPUT]]) : bool[2, 3, 4]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[LESS]], %[[INPUT]], %[[INPUT_2]]) : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "max-by-where", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[1, 3, 4]
  %2 = onnx.Max(%1, %0) : f32[2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-by-relu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : i32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT_2]], %[[INPUT]]) : i32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[SUB]]) : i32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[RELU]]) : i32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "max-by-relu", case = "fires"} {
  %x = onnx.Input() {name = "x"} : i32[2, 3]
  %z = onnx.Input() {name = "z"} : i32[2, 3]
  %y = onnx.Max(%x, %z) : i32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-by-relu", case = "stays: an operand may be infinite"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "max-by-relu", case = "stays: an operand may be infinite"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Max(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "clip-by-extrema", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[MAX]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MIN]]) {name = "y"}
builtin.module attributes {rewrite = "clip-by-extrema", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Clip(%0) {max = 1, min = 0} : f32[2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "relu-as-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[C]]) : f32[6, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "relu-as-max", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 2]
  %1 = onnx.Relu(%0) : f32[6, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "abs-as-leaky-relu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[LEAKY_RELU:.*]] = onnx.LeakyRelu(%[[INPUT]]) {alpha = -1.0} : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[LEAKY_RELU]]) {name = "y"}
builtin.module attributes {rewrite = "abs-as-leaky-relu", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Abs(%0) : f32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "abs-as-leaky-relu", case = "stays: on integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[3, 2]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : i32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[ABS]]) {name = "y"}
builtin.module attributes {rewrite = "abs-as-leaky-relu", case = "stays: on integers"} {
  %0 = onnx.Input() {name = "x"} : i32[3, 2]
  %1 = onnx.Abs(%0) : i32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "abs-as-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 2]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[6, 2]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[NEG]]) : f32[6, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "abs-as-max", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 2]
  %1 = onnx.Abs(%0) : f32[6, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pow-by-multiplying", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[2, 6]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[MUL]]) : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "pow-by-multiplying", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %2 = onnx.Pow(%0, %1) : f32[2, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pow-by-multiplying", case = "stays: the Pow has another constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.25]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "pow-by-multiplying", case = "stays: the Pow has another constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Constant() {value = dense<f32[], [4.25]>} : f32[]
  %2 = onnx.Pow(%0, %1) : f32[2, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sqrt-as-pow", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : f32[2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "sqrt-as-pow", case = "fires", declines = "never", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1]
  %1 = onnx.Sqrt(%0) : f32[2, 3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "mod-from-quotient", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[6]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[DIV]]) : f32[6]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[ABS]]) : f32[6]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[DIV]]) : f32[6]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %[[SIGN]]) : f32[6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT_2]]) {max = 3.0e+38, min = -3.0e+38} : f32[6]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[CLIP]], %[[MUL]]) : f32[6]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MUL_2]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "mod-from-quotient", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.Input() {name = "w"} : f32[6]
  %2 = onnx.Mod(%0, %1) {fmod = 1} : f32[6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "float-mod-by-selection", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "y"} : f32[6]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[6]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT_2]]) {max = 3.0e+38, min = -3.0e+38} : f32[6]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[FLOOR]]) : f32[6]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MUL]]) : f32[6]
// CHECK-NEXT:  %[[IS_INF:.*]] = onnx.IsInf(%[[INPUT_2]]) {detect_negative = 1, detect_positive = 1} : bool[6]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[SIGN_2:.*]] = onnx.Sign(%[[INPUT_2]]) : f32[6]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SIGN]], %[[SIGN_2]]) : f32[6]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[MUL_2]], %{{.*}}) : bool[6]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[IS_INF]], %[[LESS]]) : bool[6]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[AND]], %[[INPUT_2]], %[[SUB]]) : f32[6]
// CHECK-NEXT:  %[[IS_INF_2:.*]] = onnx.IsInf(%[[INPUT]]) {detect_negative = 1, detect_positive = 1} : bool[6]
// CHECK:       %[[EQUAL:.*]] = onnx.Equal(%[[INPUT_2]], %{{.*}}) : bool[6]
// CHECK-NEXT:  %[[OR:.*]] = onnx.Or(%[[IS_INF_2]], %[[EQUAL]]) : bool[6]
// CHECK:       %[[WHERE_2:.*]] = onnx.Where(%[[OR]], %{{.*}}, %[[WHERE]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[WHERE_2]]) {name = "r"}
builtin.module attributes {rewrite = "float-mod-by-selection", case = "fires", opset = "28"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %y = onnx.Input() {name = "y"} : f32[6]
  %r = onnx.Mod(%x, %y) {fmod = 0} : f32[6]
  onnx.Output(%r) {name = "r"}
}

// -----

// CHECK-LABEL: rewrite = "float-mod-by-selection", case = "stays: a finite divisor"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %[[C]]) {fmod = 1} : f32[6]
// CHECK-NEXT:  onnx.Output(%[[MOD]]) {name = "r"}
builtin.module attributes {rewrite = "float-mod-by-selection", case = "stays: a finite divisor"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %y = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %r = onnx.Mod(%x, %y) {fmod = 1} : f32[6]
  onnx.Output(%r) {name = "r"}
}

// -----

// CHECK-LABEL: rewrite = "sub-by-negation", case = "stays: it is unsigned"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : u8[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "sub-by-negation", case = "stays: it is unsigned"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 3]
  %1 = onnx.Input() {name = "z"} : u8[2, 3]
  %2 = onnx.Sub(%0, %1) : u8[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-with-whole-quotients-exact", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[30]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[30]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C]]) : f32[30]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.0243{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_2]]) : f32[30]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[MUL_2]]) : f32[30]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[ROUND]], %[[C]]) : f32[30]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[MUL_3]], %[[MUL]]) : bool[30]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[EQUAL]], %[[ROUND]], %[[MUL_2]]) : f32[30]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[WHERE]]) : f32[30]
// CHECK-NEXT:  onnx.Output(%[[FLOOR]]) {name = "y"}
builtin.module attributes {rewrite = "div-with-whole-quotients-exact", case = "fires", integers = "1 to 9"} {
  %0 = onnx.Input() {name = "x"} : i32[30]
  %1 = onnx.Retype(%0) {to = element<f32>} : f32[30]
  %2 = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
  %3 = onnx.Mul(%1, %2) : f32[30]
  %4 = onnx.Div(%3, %2) : f32[30]
  %5 = onnx.Floor(%4) : f32[30]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "div-with-whole-quotients-exact", case = "stays: integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i32[3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : i32[3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "div-with-whole-quotients-exact", case = "stays: integers"} {
  %0 = onnx.Input() {name = "x"} : i32[3]
  %1 = onnx.Input() {name = "w"} : i32[3]
  %2 = onnx.Div(%0, %1) : i32[3]
  onnx.Output(%2) {name = "y"}
}
