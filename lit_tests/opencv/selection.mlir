// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "compare-by-ordered-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 6, 4]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %{{.*}}) : f32[2, 6, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[MUL]]) {max = 3.4028234663852886e+38, min = -3.4028234663852886e+38} : f32[2, 6, 4]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %{{.*}}) : f32[2, 6, 4]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[MUL_2]]) {max = 3.4028234663852886e+38, min = -3.4028234663852886e+38} : f32[2, 6, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[CLIP]], %[[CLIP_2]]) : f32[2, 6, 4]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[SUB]], %{{.*}}) : f32[2, 6, 4]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[MUL_3]], %{{.*}}) : f32[2, 6, 4]
// CHECK-NEXT:  %[[CLIP_3:.*]] = onnx.Clip(%[[MUL_4]]) {max = 1, min = 0} : f32[2, 6, 4]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT_2]]) : f32[2, 6, 4]
// CHECK-NEXT:  %[[ABS_2:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 6, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[ABS_2]]) : f32[2, 6, 4]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK:       %[[ORDERED_MAX:.*]] = opencv.OrderedMax(%{{.*}}, %{{.*}}) : f32[1, 1, 1, 48]
// CHECK:       %[[NEG:.*]] = onnx.Neg(%{{.*}}) : f32[2, 6, 4]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "compare-by-ordered-max", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 6, 4]
  %2 = onnx.Greater(%1, %0) : bool[2, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-by-ordered-max", case = "stays: on integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 6, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i32[2, 6, 4]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[INPUT_2]], %[[INPUT]]) : bool[2, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[GREATER]]) {name = "y"}
builtin.module attributes {rewrite = "compare-by-ordered-max", case = "stays: on integers"} {
  %0 = onnx.Input() {name = "x"} : i32[2, 6, 4]
  %1 = onnx.Input() {name = "w"} : i32[2, 6, 4]
  %2 = onnx.Greater(%1, %0) : bool[2, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "is-nan-by-ordered-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ABS]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 5], value = 0.0} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[C]]) : f32[6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[ADD]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[ORDERED_MAX:.*]] = opencv.OrderedMax(%[[PAD_2]], %[[RESHAPE_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[ORDERED_MAX]]) {shape = [6]} : f32[6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[RESHAPE_3]]) {max = 1, min = 0} : f32[6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C_2]], %[[CLIP]]) : f32[6]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[SUB]]) {to = element<bool>} : bool[6]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "is-nan-by-ordered-max", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.IsNaN(%0) : bool[6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-ordered-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 6, 4]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : bool[2, 6, 4]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT_3]]) {to = element<f32>} : f32[2, 6, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C]]) : f32[2, 6, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [inf]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[C_2]]) : f32[2, 6, 4]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[MUL]]) : f32[2, 6, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[NEG]]) {shape = [1, 1, 1, 48]} : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1, 48]} : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[ORDERED_MAX:.*]] = opencv.OrderedMax(%[[RESHAPE]], %[[RESHAPE_2]]) : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[ORDERED_MAX]]) {shape = [2, 6, 4]} : f32[2, 6, 4]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 1, 1, 48]} : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[RESHAPE_5:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 48]} : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[ORDERED_MAX_2:.*]] = opencv.OrderedMax(%[[RESHAPE_4]], %[[RESHAPE_5]]) : f32[1, 1, 1, 48]
// CHECK-NEXT:  %[[RESHAPE_6:.*]] = onnx.Reshape(%[[ORDERED_MAX_2]]) {shape = [2, 6, 4]} : f32[2, 6, 4]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[RESHAPE_3]], %[[RESHAPE_6]]) : f32[2, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[MIN]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-ordered-max", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 6, 4]
  %2 = onnx.Input() {name = "v"} : bool[2, 6, 4]
  %3 = onnx.Where(%2, %1, %0) : f32[2, 6, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-ordered-max", case = "stays: it has a shorter way"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[1, 2, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [-0.3505{{[0-9]*}}]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [-0.5998{{[0-9]*}}]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT]], %[[C]], %[[C_2]]) : f32[1, 2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-ordered-max", case = "stays: it has a shorter way"} {
  %0 = onnx.Input() {name = "x"} : bool[1, 2, 2, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [-0.35051754]>} : f32[1, 1, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [-0.5998505]>} : f32[1, 1, 1, 1]
  %3 = onnx.Where(%0, %1, %2) : f32[1, 2, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-with-live-condition", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 5, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 5, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1, 30]} : f32[1, 1, 1, 30]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 2], value = 0.0} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 3], [0.0, 0.0, 1.0]>} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[PAD_2]], %[[C]]) : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD]]) {to = element<bool>} : bool[1, 1, 1, 3]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[RETYPE]], %[[INPUT_2]], %[[INPUT]]) : f32[1, 5, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-with-live-condition", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 5, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 5, 2, 3]
  %2 = onnx.Constant() {value = dense<bool[1, 1, 1, 3], [0, 0, 1]>} : bool[1, 1, 1, 3]
  %3 = onnx.Where(%2, %1, %0) : f32[1, 5, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-with-live-condition", case = "stays: an operand of the Where is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 5, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 5, 2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : bool[1, 1, 1, 3]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT_3]], %[[INPUT_2]], %[[INPUT]]) : f32[1, 5, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-with-live-condition", case = "stays: an operand of the Where is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 5, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 5, 2, 3]
  %2 = onnx.Input() {name = "v"} : bool[1, 1, 1, 3]
  %3 = onnx.Where(%2, %1, %0) : f32[1, 5, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "power-layer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 25]} : f32[1, 1, 1, 25]
// CHECK-NEXT:  %[[POWER:.*]] = opencv.Power(%[[RESHAPE]]) {power = 0.5} : f32[1, 1, 1, 25]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[POWER]]) {shape = [5, 5]} : f32[5, 5]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "power-layer", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 5]
  %1 = onnx.Sqrt(%0) : f32[5, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "power-layer", case = "stays: the power is not one number"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[INPUT_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "power-layer", case = "stays: the power is not one number"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Input() {name = "w"} : f32[3, 4, 5]
  %2 = onnx.Pow(%0, %1) : f32[3, 4, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-along-one-row", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[RESHAPE]], %[[RESHAPE_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MAX]]) {shape = [2, 3, 1]} : f32[2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-along-one-row", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1]
  %1 = onnx.Input() {name = "w"} : f32[2, 3, 1]
  %2 = onnx.Max(%0, %1) : f32[2, 3, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "extremum-along-one-row", case = "stays: its rows are longer"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "extremum-along-one-row", case = "stays: its rows are longer"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.Max(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-as-ordered-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT_2]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[EXPAND]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[ORDERED_MAX:.*]] = opencv.OrderedMax(%[[RESHAPE]], %[[RESHAPE_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[ORDERED_MAX]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "max-as-ordered-max", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Max(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-as-ordered-max", case = "stays: integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i32[3]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[INPUT_2]]) : i32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "max-as-ordered-max", case = "stays: integers"} {
  %0 = onnx.Input() {name = "x"} : i32[2, 3]
  %1 = onnx.Input() {name = "w"} : i32[3]
  %2 = onnx.Max(%0, %1) : i32[2, 3]
  onnx.Output(%2) {name = "y"}
}
