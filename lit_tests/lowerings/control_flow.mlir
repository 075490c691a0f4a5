// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "if-as-where", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT_2]]) : f32[3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[INPUT_2]]) : f32[3]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT]], %[[ABS]], %[[LOG]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "if-as-where", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : bool[]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.If(%0) ({
    %3 = onnx.Abs(%1) : f32[3]
    onnx.Output(%3)
  }, {
    %4 = onnx.Log(%1) : f32[3]
    onnx.Output(%4)
  }) : f32[3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "if-as-where", case = "stays: the branches differ in shape"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "c"} : bool[]
// CHECK-NEXT:  %[[IF:.*]] = onnx.If(%[[INPUT_2]]) ({
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]])
// CHECK-NEXT:  }, {
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 0} : f32[4, 3]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]])
// CHECK-NEXT:  }) : f32[rows, 3]
// CHECK-NEXT:  onnx.Output(%[[IF]]) {name = "y"}
builtin.module attributes {rewrite = "if-as-where", case = "stays: the branches differ in shape"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Input() {name = "c"} : bool[]
  %y = onnx.If(%c) ({
    %a = onnx.Relu(%x) : f32[2, 3]
    onnx.Output(%a)
  }, {
    %b = onnx.Concat(%x, %x) {axis = 0} : f32[4, 3]
    onnx.Output(%b)
  }) : f32[rows, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "loop-unrolled-with-where", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT]]) : f32[3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[ADD]]) {axes = [0]} : f32[1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[REDUCE_MAX]]) {shape = []} : f32[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[RESHAPE]], %[[C]]) : bool[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[ADD]], %[[ADD]]) : f32[3]
// CHECK-NEXT:  %[[REDUCE_MAX_2:.*]] = onnx.ReduceMax(%[[ADD_2]]) {axes = [0]} : f32[1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[REDUCE_MAX_2]]) {shape = []} : f32[]
// CHECK-NEXT:  %[[LESS_2:.*]] = onnx.Less(%[[RESHAPE_2]], %[[C]]) : bool[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[LESS]], %[[ADD_2]], %[[ADD]]) : f32[3]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[LESS]], %[[LESS_2]]) : bool[]
// CHECK-NEXT:  %[[ADD_3:.*]] = onnx.Add(%[[WHERE]], %[[WHERE]]) : f32[3]
// CHECK-NEXT:  %[[WHERE_2:.*]] = onnx.Where(%[[AND]], %[[ADD_3]], %[[WHERE]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[WHERE_2]]) {name = "y"}
builtin.module attributes {rewrite = "loop-unrolled-with-where", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Constant() {value = dense<i64[], [3]>} : i64[]
  %2 = onnx.Constant() {value = dense<bool[], [1]>} : bool[]
  %3 = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %4 = onnx.Loop(%1, %2, %0) ({
    %5 = onnx.Input() : i64[]
    %6 = onnx.Input() : bool[]
    %7 = onnx.Input() : f32[3]
    %8 = onnx.Add(%7, %7) : f32[3]
    %9 = onnx.ReduceMax(%8) {axes = [0]} : f32[1]
    %10 = onnx.Reshape(%9) {shape = []} : f32[]
    %11 = onnx.Less(%10, %3) : bool[]
    onnx.Output(%11)
    onnx.Output(%8)
  }) : f32[3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "loop-unrolled-with-where", case = "stays: an operand of the Loop is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<bool[], [1]>} : bool[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[LOOP:.*]] = onnx.Loop(%[[INPUT_2]], %[[C]], %[[INPUT]]) ({
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() : i64[]
// CHECK-NEXT:  %[[INPUT_4:.*]] = onnx.Input() : bool[]
// CHECK-NEXT:  %[[INPUT_5:.*]] = onnx.Input() : f32[3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_5]], %[[INPUT_5]]) : f32[3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[ADD]]) {axes = [0]} : f32[1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[REDUCE_MAX]]) {shape = []} : f32[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[RESHAPE]], %[[C_2]]) : bool[]
// CHECK-NEXT:  onnx.Output(%[[LESS]])
// CHECK-NEXT:  onnx.Output(%[[ADD]])
// CHECK-NEXT:  }) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[LOOP]]) {name = "y"}
builtin.module attributes {rewrite = "loop-unrolled-with-where", case = "stays: an operand of the Loop is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Input() {name = "w"} : i64[]
  %2 = onnx.Constant() {value = dense<bool[], [1]>} : bool[]
  %3 = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %4 = onnx.Loop(%1, %2, %0) ({
    %5 = onnx.Input() : i64[]
    %6 = onnx.Input() : bool[]
    %7 = onnx.Input() : f32[3]
    %8 = onnx.Add(%7, %7) : f32[3]
    %9 = onnx.ReduceMax(%8) {axes = [0]} : f32[1]
    %10 = onnx.Reshape(%9) {shape = []} : f32[]
    %11 = onnx.Less(%10, %3) : bool[]
    onnx.Output(%11)
    onnx.Output(%8)
  }) : f32[3]
  onnx.Output(%4) {name = "y"}
}
