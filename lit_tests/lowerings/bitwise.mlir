// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "bitwise-not-as-complement", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<u8[], [255]>} : u8[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[INPUT]]) : u8[4]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "bitwise-not-as-complement", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : u8[4]
  %1 = onnx.BitwiseNot(%0) : u8[4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bitwise-by-remainders", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : i8[3]
// CHECK:       %[[MOD:.*]] = onnx.Mod(%{{.*}}, %{{.*}}) {fmod = 0} : i64[2, 3, 6]
// CHECK:       %[[GREATER_OR_EQUAL:.*]] = onnx.GreaterOrEqual(%[[MOD]], %{{.*}}) : bool[2, 3, 6]
// CHECK:       %[[LESS:.*]] = onnx.Less(%{{.*}}, %{{.*}}) : bool[2, 3, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : i64[2, 3, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[MUL]]) : i64[2, 3, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : i64[2, 3, 1]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SUB]], %[[MUL_2]]) : i64[2, 3, 1]
// CHECK-NEXT:  %[[GREATER_OR_EQUAL_2:.*]] = onnx.GreaterOrEqual(%{{.*}}, %[[SUB_2]]) : bool[2, 3, 1]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}, %{{.*}}) {axis = 2} : i64[2, 3, 8]
// CHECK:       %[[MOD_2:.*]] = onnx.Mod(%{{.*}}, %{{.*}}) {fmod = 0} : i64[3, 6]
// CHECK:       %[[GREATER_OR_EQUAL_3:.*]] = onnx.GreaterOrEqual(%[[MOD_2]], %{{.*}}) : bool[3, 6]
// CHECK:       %[[LESS_2:.*]] = onnx.Less(%{{.*}}, %{{.*}}) : bool[3, 1]
// CHECK:       %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%{{.*}}) {axes = [2]} : i64[2, 3, 1]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : i64[2, 3]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "bitwise-by-remainders", case = "fires", integers = "-128 to 127"} {
  %0 = onnx.Input() {name = "x"} : i8[2, 3]
  %1 = onnx.Input() {name = "z"} : i8[3]
  %2 = onnx.BitwiseXor(%0, %1) : i8[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bitwise-by-remainders", case = "stays: uint64"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u64[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : u64[3]
// CHECK-NEXT:  %[[BITWISE_AND:.*]] = onnx.BitwiseAnd(%[[INPUT]], %[[INPUT_2]]) : u64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[BITWISE_AND]]) {name = "y"}
builtin.module attributes {rewrite = "bitwise-by-remainders", case = "stays: uint64"} {
  %0 = onnx.Input() {name = "x"} : u64[2, 3]
  %1 = onnx.Input() {name = "z"} : u64[3]
  %2 = onnx.BitwiseAnd(%0, %1) : u64[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bitwise-by-halving", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : i8[3]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[2, 3, 8]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[MUL]]) : f32[2, 3, 8]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[FLOOR]], %{{.*}}) : f32[2, 3, 8]
// CHECK-NEXT:  %[[FLOOR_2:.*]] = onnx.Floor(%[[MUL_2]]) : f32[2, 3, 8]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[FLOOR_2]], %{{.*}}) : f32[2, 3, 8]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[FLOOR]], %[[MUL_3]]) : f32[2, 3, 8]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[3, 8]
// CHECK-NEXT:  %[[FLOOR_3:.*]] = onnx.Floor(%[[MUL_4]]) : f32[3, 8]
// CHECK:       %[[MUL_5:.*]] = onnx.Mul(%[[FLOOR_3]], %{{.*}}) : f32[3, 8]
// CHECK-NEXT:  %[[FLOOR_4:.*]] = onnx.Floor(%[[MUL_5]]) : f32[3, 8]
// CHECK:       %[[MUL_6:.*]] = onnx.Mul(%[[FLOOR_4]], %{{.*}}) : f32[3, 8]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[FLOOR_3]], %[[MUL_6]]) : f32[3, 8]
// CHECK-NEXT:  %[[MUL_7:.*]] = onnx.Mul(%[[SUB]], %[[SUB_2]]) : f32[2, 3, 8]
// CHECK:       %[[MUL_8:.*]] = onnx.Mul(%[[MUL_7]], %{{.*}}) : f32[2, 3, 8]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[MUL_8]]) {axes = [2]} : f32[2, 3, 1]
// CHECK:       %[[SUB_3:.*]] = onnx.Sub(%{{.*}}, %{{.*}}) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%{{.*}}, %[[SUB_3]]) : f32[2, 3]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "bitwise-by-halving", case = "fires", declines = "never", integers = "-128 to 127"} {
  %0 = onnx.Input() {name = "x"} : i8[2, 3]
  %1 = onnx.Input() {name = "z"} : i8[3]
  %2 = onnx.BitwiseOr(%0, %1) : i8[2, 3]
  onnx.Output(%2) {name = "y"}
}
