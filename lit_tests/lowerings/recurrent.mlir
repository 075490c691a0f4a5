// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "bidirectional-as-two", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.6, 0.2, -0.7, -0.6, 0.8, 0.8]>} : f32[1, 2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.5, 0.7, 0.6, 0.2]>} : f32[1, 2, 2]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1, 2, 3], [0.4, -0.5, 0.3, -0.1, 0.4, 0.6]>} : f32[1, 2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.8, 0.6, -0.8, 0.9]>} : f32[1, 2, 2]
// CHECK-NEXT:  %[[RNN_3:.*]], %[[RNN_4:.*]] = onnx.RNN(%[[INPUT]], %[[C_3]], %[[C_4]]) {activations = ["Relu"], direction = "reverse", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RNN]], %[[RNN_3]]) {axis = 1} : f32[3, 2, 2, 2]
// CHECK-NEXT:  %[[CONCAT_2:.*]] = onnx.Concat(%[[RNN_2]], %[[RNN_4]]) {axis = 0} : f32[2, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[CONCAT_2]]) {name = "last"}
builtin.module attributes {rewrite = "bidirectional-as-two", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[2, 2, 3], [-0.6, 0.2, -0.7, -0.6, 0.8, 0.8, 0.4, -0.5, 0.3, -0.1, 0.4, 0.6]>} : f32[2, 2, 3]
  %r = onnx.Constant() {value = dense<f32[2, 2, 2], [-0.5, 0.7, 0.6, 0.2, -0.8, 0.6, -0.8, 0.9]>} : f32[2, 2, 2]
  %y, %last = onnx.RNN(%x, %w, %r) {activations = ["Tanh", "Relu"], direction = "bidirectional", hidden_size = 2} : f32[3, 2, 2, 2], f32[2, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "bidirectional-as-two", case = "stays: it has one direction"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 4, 2], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 4]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Tanh"], direction = "forward", hidden_size = 4} : f32[1, 1, 3, 4], f32[1, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[RNN_2]]) {name = "y"}
builtin.module attributes {rewrite = "bidirectional-as-two", case = "stays: it has one direction"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[1, 4, 2], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 2]
  %2 = onnx.Constant() {value = dense<f32[1, 4, 4], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 4]
  %3, %4 = onnx.RNN(%0, %1, %2) {activations = ["Tanh"], direction = "forward", hidden_size = 4} : f32[1, 1, 3, 4], f32[1, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reverse-by-flipping", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = -1, start = 2, step = -1} : f32[3, 2, 3]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[SLICE]], %[[C]], %[[C_2]]) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[RNN]]) {axis = 0, end = -1, start = 2, step = -1} : f32[3, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[SLICE_2]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[RNN_2]]) {name = "last"}
builtin.module attributes {rewrite = "reverse-by-flipping", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
  %r = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
  %y, %last = onnx.RNN(%x, %w, %r) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "reverse-by-flipping", case = "stays: it does not run in reverse"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 4, 2], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 4]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Tanh"], direction = "forward", hidden_size = 4} : f32[1, 1, 3, 4], f32[1, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[RNN_2]]) {name = "y"}
builtin.module attributes {rewrite = "reverse-by-flipping", case = "stays: it does not run in reverse"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[1, 4, 2], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 2]
  %2 = onnx.Constant() {value = dense<f32[1, 4, 4], [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]>} : f32[1, 4, 4]
  %3, %4 = onnx.RNN(%0, %1, %2) {activations = ["Tanh"], direction = "forward", hidden_size = 4} : f32[1, 1, 3, 4], f32[1, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "final-state-from-sequence", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 6, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 4, 1], [0.1, 0.1, -0.1, 0.7]>} : f32[1, 4, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[1, 8]
// CHECK-NEXT:  %[[LSTM:.*]], %[[LSTM_2:.*]], %[[LSTM_3:.*]] = onnx.LSTM(%[[INPUT]], %[[C]], %[[C_2]], %[[C_3]]) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[3, 1, 6, 1], f32[1, 6, 1], f32[1, 6, 1]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[LSTM]]) {axis = 0, end = 3, start = 2, step = 1} : f32[1, 1, 6, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [1, 6, 1]} : f32[1, 6, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "final-state-from-sequence", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 6, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 4, 4], [0.3, -0.2, 0.2, -0.2, -0.4, -0.6, 0.4, -0.3, -0.2, 0.7, 0.2, 0.2, 0.3, 0.4, 0.2, 0.3]>} : f32[1, 4, 4]
  %2 = onnx.Constant() {value = dense<f32[1, 4, 1], [0.1, 0.1, -0.1, 0.7]>} : f32[1, 4, 1]
  %3 = onnx.Constant() {value = dense<f32[1, 8], [1.6, 1.5, 0.5, 0.8, -0.8, -1.0, -1.2, 0.4]>} : f32[1, 8]
  %4, %5, %6 = onnx.LSTM(%0, %1, %2, %3) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[3, 1, 6, 1], f32[1, 6, 1], f32[1, 6, 1]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "final-state-from-sequence", case = "stays: its final state is not read"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[1, 8]
// CHECK-NEXT:  %[[LSTM:.*]], %[[LSTM_2:.*]], %[[LSTM_3:.*]] = onnx.LSTM(%[[INPUT]], %[[C]], %[[C_2]], %[[C_3]], none, %[[INPUT_2]]) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[1, 1, 2, 1], f32[1, 2, 1], f32[1, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[LSTM]]) {name = "y"}
builtin.module attributes {rewrite = "final-state-from-sequence", case = "stays: its final state is not read"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 1]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 1]
  %2 = onnx.Constant() {value = dense<f32[1, 4, 1], [-0.18906732, 0.34935692, 0.3464617, 0.40931907]>} : f32[1, 4, 1]
  %3 = onnx.Constant() {value = dense<f32[1, 4, 1], [0.47080514, 0.11237068, -0.032899227, 0.4183736]>} : f32[1, 4, 1]
  %4 = onnx.Constant() {value = dense<f32[1, 8], [-0.41449034, 2.4445717, 0.13153864, -0.20574784, 0.25587675, 0.763623, -0.32288945, -0.08497067]>} : f32[1, 8]
  %5, %6, %7 = onnx.LSTM(%0, %2, %3, %4, none, %1) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[1, 1, 2, 1], f32[1, 2, 1], f32[1, 2, 1]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-with-zero-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1, 4], [0.0, 0.0, 0.0, 0.0]>} : f32[1, 4]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]], %[[C_3]]) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RNN]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[RNN_2]]) {name = "last"}
builtin.module attributes {rewrite = "recurrent-with-zero-bias", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
  %r = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
  %y, %last = onnx.RNN(%x, %w, %r) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-with-zero-bias", case = "stays: it has a bias"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 2, 6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[1, 4]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 2]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]], %[[C_3]], none, %[[C_4]]) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[1, 1, 4, 2], f32[1, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[RNN]]) {name = "y"}
builtin.module attributes {rewrite = "recurrent-with-zero-bias", case = "stays: it has a bias"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 6]
  %1 = onnx.Constant() {value = dense<f32[1, 2, 6], [0.034286622, -0.18126024, -0.36327067, -0.41358447, 0.0033815664, -0.027547846, 0.18332554, 0.20789202, -0.08512618, -0.41807407, 0.25922903, -0.5039942]>} : f32[1, 2, 6]
  %2 = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.14863105, 0.10502563, -0.11248683, 0.2081221]>} : f32[1, 2, 2]
  %3 = onnx.Constant() {value = dense<f32[1, 4], [0.6391925, 0.017142592, 1.0461104, -1.3225105]>} : f32[1, 4]
  %4 = onnx.Constant() {value = dense<f32[1, 4, 2], [-1.4666998, 1.5947099, -0.38051963, 1.2132457, -0.51653993, 0.4088704, 1.8641374, -0.7050972]>} : f32[1, 4, 2]
  %5, %6 = onnx.RNN(%0, %1, %2, %3, none, %4) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[1, 1, 4, 2], f32[1, 4, 2]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-unrolled", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%{{.*}}, %{{.*}}) : f32[6, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[MAT_MUL]]) {axis = 0, end = 2, start = 0, step = 1} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[MAT_MUL]]) {axis = 0, end = 4, start = 2, step = 1} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[MAT_MUL]]) {axis = 0, end = 6, start = 4, step = 1} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[SLICE]]) {axis = 1, end = 4, start = 0, step = 1} : f32[2, 4]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[SLICE_4]], %{{.*}}) : f32[2, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[ADD]]) : f32[2, 4]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%[[SIGMOID]]) {axis = 1, end = 2, start = 0, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_6:.*]] = onnx.Slice(%[[SIGMOID]]) {axis = 1, end = 4, start = 2, step = 1} : f32[2, 2]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[SLICE_6]], %{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[MUL]], %{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_7:.*]] = onnx.Slice(%[[SLICE]]) {axis = 1, end = 6, start = 4, step = 1} : f32[2, 2]
// CHECK:       %[[TANH:.*]] = onnx.Tanh(%{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[TANH]]) : f32[2, 2]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}, %{{.*}}) {axis = 0} : f32[6, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "last"}
builtin.module attributes {rewrite = "recurrent-unrolled", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 6, 3], [0.4, 0.6, -0.1, 0.8, 0.5, 0.2, 0.8, 0.7, 0.9, 0.4, 0.3, -0.9, 0.6, 0.8, -0.6, 0.1, -0.1, -0.9]>} : f32[1, 6, 3]
  %r = onnx.Constant() {value = dense<f32[1, 6, 2], [0.3, -0.7, 0.7, -0.9, -0.1, 0.5, -0.3, 0.4, -0.6, 0.6, 0.7, -0.1]>} : f32[1, 6, 2]
  %y, %last = onnx.GRU(%x, %w, %r) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-unrolled", case = "stays: an activation is unknown"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 6, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 6, 2]
// CHECK-NEXT:  %[[GRU:.*]], %[[GRU_2:.*]] = onnx.GRU(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Sigmoid", "Cube"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[GRU]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[GRU_2]]) {name = "last"}
builtin.module attributes {rewrite = "recurrent-unrolled", case = "stays: an activation is unknown"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 6, 3], [0.4, 0.6, -0.1, 0.8, 0.5, 0.2, 0.8, 0.7, 0.9, 0.4, 0.3, -0.9, 0.6, 0.8, -0.6, 0.1, -0.1, -0.9]>} : f32[1, 6, 3]
  %r = onnx.Constant() {value = dense<f32[1, 6, 2], [0.3, -0.7, 0.7, -0.9, -0.1, 0.5, -0.3, 0.4, -0.6, 0.6, 0.7, -0.1]>} : f32[1, 6, 2]
  %y, %last = onnx.GRU(%x, %w, %r) {activations = ["Sigmoid", "Cube"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-as-loop", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%{{.*}}, %{{.*}}) : f32[6, 6]
// CHECK:       %[[LOOP:.*]], %[[LOOP_2:.*]] = onnx.Loop(%{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}) ({
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() : i64[]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() : bool[]
// CHECK-NEXT:  %[[INPUT_4:.*]] = onnx.Input() : f32[3, 2, 2]
// CHECK-NEXT:  %[[INPUT_5:.*]] = onnx.Input() : f32[2, 2]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%{{.*}}, %[[INPUT_2]]) {axis = 0} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[GATHER]]) {axis = 1, end = 4, start = 0, step = 1} : f32[2, 4]
// CHECK:       %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[INPUT_5]], %{{.*}}) : f32[2, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[MAT_MUL_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[ADD]]) : f32[2, 4]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SIGMOID]]) {axis = 1, end = 2, start = 0, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[SIGMOID]]) {axis = 1, end = 4, start = 2, step = 1} : f32[2, 2]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[SLICE_3]], %[[INPUT_5]]) : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL_3:.*]] = onnx.MatMul(%[[MUL]], %{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[GATHER]]) {axis = 1, end = 6, start = 4, step = 1} : f32[2, 2]
// CHECK:       %[[TANH:.*]] = onnx.Tanh(%{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT_5]], %[[TANH]]) : f32[2, 2]
// CHECK:       %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT_4]], %{{.*}}, %{{.*}}) {reduction = "none"} : f32[3, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[INPUT_3]])
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]])
// CHECK-NEXT:  onnx.Output(%{{.*}})
// CHECK-NEXT:  }) : f32[3, 2, 2], f32[2, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "last"}
builtin.module attributes {rewrite = "recurrent-as-loop", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 6, 3], [0.4, 0.6, -0.1, 0.8, 0.5, 0.2, 0.8, 0.7, 0.9, 0.4, 0.3, -0.9, 0.6, 0.8, -0.6, 0.1, -0.1, -0.9]>} : f32[1, 6, 3]
  %r = onnx.Constant() {value = dense<f32[1, 6, 2], [0.3, -0.7, 0.7, -0.9, -0.1, 0.5, -0.3, 0.4, -0.6, 0.6, 0.7, -0.1]>} : f32[1, 6, 2]
  %y, %last = onnx.GRU(%x, %w, %r) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "recurrent-as-loop", case = "stays: an activation is unknown"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 6, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 6, 2]
// CHECK-NEXT:  %[[GRU:.*]], %[[GRU_2:.*]] = onnx.GRU(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Sigmoid", "Cube"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[GRU]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[GRU_2]]) {name = "last"}
builtin.module attributes {rewrite = "recurrent-as-loop", case = "stays: an activation is unknown"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2, 3]
  %w = onnx.Constant() {value = dense<f32[1, 6, 3], [0.4, 0.6, -0.1, 0.8, 0.5, 0.2, 0.8, 0.7, 0.9, 0.4, 0.3, -0.9, 0.6, 0.8, -0.6, 0.1, -0.1, -0.9]>} : f32[1, 6, 3]
  %r = onnx.Constant() {value = dense<f32[1, 6, 2], [0.3, -0.7, 0.7, -0.9, -0.1, 0.5, -0.3, 0.4, -0.6, 0.6, 0.7, -0.1]>} : f32[1, 6, 2]
  %y, %last = onnx.GRU(%x, %w, %r) {activations = ["Sigmoid", "Cube"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "long-recurrence-in-blocks", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[67, 2, 1]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%{{.*}}, %{{.*}}) : f32[134, 2]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 67, start = 3, step = 1} : f32[64, 2, 2]
// CHECK:       %[[LOOP:.*]], %[[LOOP_2:.*]] = onnx.Loop(%{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}) ({
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() : i64[]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() : bool[]
// CHECK-NEXT:  %[[INPUT_4:.*]] = onnx.Input() : f32[4, 16, 2, 2]
// CHECK-NEXT:  %[[INPUT_5:.*]] = onnx.Input() : f32[2, 2]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[INPUT_2]]) : i64[]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%{{.*}}, %[[SUB]]) {axis = 0} : f32[16, 2, 2]
// CHECK:       %[[SLICE_2:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 2, start = 0, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 4, start = 2, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 6, start = 4, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 8, start = 6, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_6:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 10, start = 8, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_7:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 12, start = 10, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[SLICE_8:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 14, start = 12, step = 1} : f32[2, 2]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[2, 2]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[ADD]]) : f32[2, 2]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}}, %[[TANH]]) {axis = 0} : f32[32, 2]
// CHECK:       %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT_4]], %{{.*}}, %{{.*}}) {reduction = "none"} : f32[4, 16, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[INPUT_3]])
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]])
// CHECK-NEXT:  onnx.Output(%{{.*}})
// CHECK-NEXT:  }) : f32[4, 16, 2, 2], f32[2, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "last"}
builtin.module attributes {rewrite = "long-recurrence-in-blocks", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[67, 2, 1]
  %w = onnx.Constant() {value = dense<f32[1, 2, 1], [0.4, 0.6]>} : f32[1, 2, 1]
  %r = onnx.Constant() {value = dense<f32[1, 2, 2], [0.3, -0.7, 0.7, -0.1]>} : f32[1, 2, 2]
  %y, %last = onnx.RNN(%x, %w, %r) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[67, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}

// -----

// CHECK-LABEL: rewrite = "long-recurrence-in-blocks", case = "stays: it is short"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[64, 2, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 1], [0.4, 0.6]>} : f32[1, 2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2, 2], [0.3, -0.7, 0.7, -0.1]>} : f32[1, 2, 2]
// CHECK-NEXT:  %[[RNN:.*]], %[[RNN_2:.*]] = onnx.RNN(%[[INPUT]], %[[C]], %[[C_2]]) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[64, 1, 2, 2], f32[1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RNN]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[RNN_2]]) {name = "last"}
builtin.module attributes {rewrite = "long-recurrence-in-blocks", case = "stays: it is short"} {
  %x = onnx.Input() {name = "x"} : f32[64, 2, 1]
  %w = onnx.Constant() {value = dense<f32[1, 2, 1], [0.4, 0.6]>} : f32[1, 2, 1]
  %r = onnx.Constant() {value = dense<f32[1, 2, 2], [0.3, -0.7, 0.7, -0.1]>} : f32[1, 2, 2]
  %y, %last = onnx.RNN(%x, %w, %r) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[64, 1, 2, 2], f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%last) {name = "last"}
}
