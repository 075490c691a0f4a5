builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 6, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = blob<f32[4, 3, 3, 3], "OHUMvjFmh783qaW/GYstvwPRMj9K0I0/3YWjP3Cd873lyNc+mRqMvx9zpD+soyPALql7v+u6rDzkRTQ/6CWyvoRjUT6Mojs/TiuKv4TsiL+pR9m+I1+MP6q67z+maMY+BqUTv4y3ub5U/Cy/cPOovhR6ET5XrkO+1P3/OyVnFD8iD2i/+a+OP7Eejj8Kbc6/kWwAwFJ/4r+8jwM/+K7VPyPAlr8Kb4K/ggY0vhroOT/WLMY/pAqKvkkPAMALI5++ZDVCvrKpgL/vWxLAQLDSP8UdMr8PEsc+iMFlPwDwnT+tFhO/C1OCPmHGmD5/TNY/Fp1YPlWPM7/Y2Yg+xc8EwJq5kj0pLeI/xSObvkOugb6TC+S/A77Nv7V+jL7klSC+b9cEv9ZBaD9NtBU+7R4TwByYBEBdJBw/pX8BwKVGR71kJ6S/BFRdvyAfYL+Jzz0/FmXOPkys4z71u4i/s2GnP7FlFj5bLpa/GPAwP66l+b+A350+c2QFvrdB178TQeM/i7uQP3sYqz+b0aS//0Mcvx114T9XlGm//Rz+Pmr+tT52IsW+YWqkP10YoL+Wqbe/">} : f32[4, 3, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 4, 4] loc("Conv"("conv"))
  %3 = onnx.Relu(%2) : f32[1, 4, 4, 4] loc("Relu"("relu"))
  %4 = onnx.Transpose(%3) {perm = [0, 2, 3, 1]} : f32[1, 4, 4, 4] loc("softmax-on-last-axis"("LogSoftmax"("scores")))
  %5 = onnx.Reshape(%4) {shape = [1, 1, 16, 4]} : f32[1, 1, 16, 4] loc("reduce-max-by-pool"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %6 = onnx.MaxPool(%5) {dilations = [1, 1], kernel_shape = [1, 4], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 1, 16, 1] loc("reduce-max-by-pool"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %7 = onnx.Reshape(%6) {shape = [1, 4, 4, 1]} : f32[1, 4, 4, 1] loc("reduce-max-by-pool"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %8 = onnx.Neg(%7) : f32[1, 4, 4, 1] loc("sub-as-add"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %9 = onnx.Add(%4, %8) : f32[1, 4, 4, 4] loc("sub-as-add"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %10 = onnx.Exp(%9) : f32[1, 4, 4, 4] loc("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))
  %11 = onnx.Reshape(%10) {shape = [16, 4]} : f32[16, 4] loc("reduce-by-matmul"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %12 = onnx.Constant() {value = dense<f32[1, 4], [1.0, 1.0, 1.0, 1.0]>} : f32[1, 4] loc("matmul-as-gemm"("reduce-by-matmul"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %13 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1] loc("matmul-as-gemm"("reduce-by-matmul"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %14 = onnx.Gemm(%11, %12, %13) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[16, 1] loc("matmul-as-gemm"("reduce-by-matmul"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %15 = onnx.Reshape(%14) {shape = [1, 4, 4, 1]} : f32[1, 4, 4, 1] loc("reduce-by-matmul"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %16 = onnx.Constant() {value = dense<f32[], [0.00024414062]>} : f32[] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %17 = onnx.Pow(%15, %16) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %18 = onnx.Clip(%17) {max = 1.0, min = 1.0} : f32[1, 4, 4, 1] loc("constant-operand-made-live"("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %19 = onnx.Div(%18, %17) : f32[1, 4, 4, 1] loc("constant-operand-made-live"("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %20 = onnx.Sub(%17, %19) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %21 = onnx.Constant() {value = dense<f32[], [2048.0]>} : f32[] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %22 = onnx.Mul(%20, %21) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %23 = onnx.Clip(%15) {max = 1.0e+36, min = 1.0e-36} : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %24 = onnx.Clip(%22) {max = 82.8987217304632, min = -82.8987217304632} : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %25 = onnx.Neg(%24) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %26 = onnx.Exp(%25) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %27 = onnx.Mul(%23, %26) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %28 = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[] loc("sub-as-add"("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %29 = onnx.Add(%27, %28) : f32[1, 4, 4, 1] loc("sub-as-add"("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %30 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %31 = onnx.Reshape(%29) {shape = [1, 4, 4, 1]} : f32[1, 4, 4, 1] loc("affine-fusion"("sub-as-add"("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))))
  %32 = onnx.Mul(%31, %30) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %33 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %34 = onnx.Add(%27, %33) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %35 = onnx.Div(%32, %34) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %36 = onnx.Add(%22, %35) : f32[1, 4, 4, 1] loc("log-from-pow"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %37 = onnx.Neg(%36) : f32[1, 4, 4, 1] loc("sub-as-add"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %38 = onnx.Add(%9, %37) : f32[1, 4, 4, 4] loc("sub-as-add"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))
  %39 = onnx.Transpose(%38) {perm = [0, 3, 1, 2]} : f32[1, 4, 4, 4] loc("softmax-on-last-axis"("LogSoftmax"("scores")))
  onnx.Output(%39) {name = "y"} loc("isolate-outputs"("output"("y")))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 5] loc("fit-ranks"("carry-as-float"("input"("x"))))
  %1 = onnx.Identity(%0) : f32[1, 5] loc("isolate-outputs"("fit-ranks"("carry-as-float"("output"("y")))))
  onnx.Output(%1) {name = "y"} loc("isolate-outputs"("fit-ranks"("carry-as-float"("output"("y")))))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6] loc("fit-ranks"("input"("x")))
  %1 = onnx.Reshape(%0) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6] loc("elementwise-at-rank-4"("abs-as-leaky-relu"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))))
  %2 = onnx.LeakyRelu(%1) {alpha = -1.0} : f32[1, 1, 1, 6] loc("elementwise-at-rank-4"("abs-as-leaky-relu"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))))
  %3 = onnx.Slice(%2) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1] loc("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))
  %4 = onnx.Clip(%3) {max = 0, min = 0} : f32[1, 1, 1, 1] loc("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))
  %5 = onnx.Pad(%4) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 5], value = 0.0} : f32[1, 1, 1, 6] loc("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))
  %6 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [1.0]>} : f32[1, 1, 1, 1] loc("elementwise-at-rank-4"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1"))))
  %7 = onnx.Add(%2, %6) : f32[1, 1, 1, 6] loc("elementwise-at-rank-4"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1"))))
  %8 = opencv.OrderedMax(%5, %7) : f32[1, 1, 1, 6] loc("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))
  %9 = opencv.OrderedMax(%8, %5) : f32[1, 1, 1, 6] loc("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))
  %10 = onnx.Clip(%9) {max = 1, min = 0} : f32[1, 1, 1, 6] loc("elementwise-at-rank-4"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1"))))
  %11 = onnx.Neg(%10) : f32[1, 1, 1, 6] loc("elementwise-at-rank-4"("sub-as-add"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1")))))
  %12 = onnx.Reshape(%11) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6] loc("affine-fusion"("elementwise-at-rank-4"("sub-as-add"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1"))))))
  %13 = onnx.Add(%12, %6) : f32[1, 1, 1, 6] loc("larger-operand-first"("elementwise-at-rank-4"("sub-as-add"("is-nan-by-ordered-max"("IsNaN"("IsNaN_t1"))))))
  %14 = onnx.Reshape(%13) {shape = [1, 6]} : f32[1, 6] loc("fit-ranks"("carry-as-float"("output"("y"))))
  onnx.Output(%14) {name = "y"} loc("isolate-outputs"("fit-ranks"("carry-as-float"("output"("y")))))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4, 2] loc("input"("x"))
  %1 = onnx.GlobalAveragePool(%0) : f32[3, 2, 1, 1] loc("reduce-as-global-pool"("ReduceMean"("ReduceMean_t2")))
  onnx.Output(%1) {name = "y"} loc("isolate-outputs"("output"("y")))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2] loc("input"("w"))
  %2 = onnx.Slice(%1) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 2, 4, 1] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %3 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %4 = onnx.Add(%2, %3) : f32[1, 2, 4, 1] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %5 = onnx.Slice(%1) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 2, 4, 1] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %6 = onnx.Add(%5, %3) : f32[1, 2, 4, 1] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %7 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %8 = onnx.Reshape(%6) {shape = [1, 2, 4, 1]} : f32[1, 2, 4, 1] loc("affine-fusion"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))
  %9 = onnx.Mul(%8, %7) : f32[1, 2, 4, 1] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %10 = onnx.Reshape(%4) {shape = [1, 1, 2, 4]} : f32[1, 1, 2, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %11 = onnx.Reshape(%9) {shape = [1, 1, 2, 4]} : f32[1, 1, 2, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %12 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 1, 5, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %13 = onnx.Add(%11, %3) : f32[1, 1, 2, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %14 = onnx.Constant() {value = dense<f32[1, 1, 1, 4], [-0.0, -1.0, -2.0, -3.0]>} : f32[1, 1, 1, 4] loc("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))))
  %15 = onnx.Reshape(%13) {shape = [2, 1, 1, 4]} : f32[2, 1, 1, 4] loc("broadcast-over-one-run"("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))))
  %16 = onnx.Add(%15, %14) : f32[2, 1, 1, 4] loc("broadcast-over-one-run"("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))))
  %17 = onnx.Reshape(%16) {shape = [1, 1, 2, 4]} : f32[1, 1, 2, 4] loc("broadcast-over-one-run"("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))))
  %18 = onnx.Constant() {value = dense<f32[1, 1, 2, 1], [1.0, 0.0]>} : f32[1, 1, 2, 1] loc("merge-constant-steps"("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))))
  %19 = onnx.Add(%10, %18) : f32[1, 1, 2, 4] loc("merge-constant-steps"("elementwise-at-rank-4"("sub-as-add"("grid-sample-by-flow-warp"("GridSample"("GridSample_t1"))))))
  %20 = onnx.Concat(%17, %19) {axis = 1} : f32[1, 2, 2, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %21 = onnx.Pad(%20) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 3, 0], value = 0.0} : f32[1, 2, 5, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %22 = opencv.FlowWarp(%12, %21) : f32[1, 1, 5, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  %23 = onnx.Slice(%22) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 1, 2, 4] loc("grid-sample-by-flow-warp"("GridSample"("GridSample_t1")))
  onnx.Output(%23) {name = "y"} loc("isolate-outputs"("output"("y")))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 6, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = blob<f32[4, 3, 3, 3], "OHUMvjFmh783qaW/GYstvwPRMj9K0I0/3YWjP3Cd873lyNc+mRqMvx9zpD+soyPALql7v+u6rDzkRTQ/6CWyvoRjUT6Mojs/TiuKv4TsiL+pR9m+I1+MP6q67z+maMY+BqUTv4y3ub5U/Cy/cPOovhR6ET5XrkO+1P3/OyVnFD8iD2i/+a+OP7Eejj8Kbc6/kWwAwFJ/4r+8jwM/+K7VPyPAlr8Kb4K/ggY0vhroOT/WLMY/pAqKvkkPAMALI5++ZDVCvrKpgL/vWxLAQLDSP8UdMr8PEsc+iMFlPwDwnT+tFhO/C1OCPmHGmD5/TNY/Fp1YPlWPM7/Y2Yg+xc8EwJq5kj0pLeI/xSObvkOugb6TC+S/A77Nv7V+jL7klSC+b9cEv9ZBaD9NtBU+7R4TwByYBEBdJBw/pX8BwKVGR71kJ6S/BFRdvyAfYL+Jzz0/FmXOPkys4z71u4i/s2GnP7FlFj5bLpa/GPAwP66l+b+A350+c2QFvrdB178TQeM/i7uQP3sYqz+b0aS//0Mcvx114T9XlGm//Rz+Pmr+tT52IsW+YWqkP10YoL+Wqbe/">} : f32[4, 3, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 4, 4] loc("Conv"("conv"))
  %3 = onnx.Relu(%2) : f32[1, 4, 4, 4] loc("Relu"("relu"))
  %4 = onnx.ReduceMax(%3) {axes = [1]} : f32[1, 1, 4, 4] loc("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %5 = onnx.Sub(%3, %4) : f32[1, 4, 4, 4] loc("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %6 = onnx.Exp(%5) : f32[1, 4, 4, 4] loc("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %7 = onnx.ReduceSum(%6) {axes = [1]} : f32[1, 1, 4, 4] loc("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  %8 = onnx.Log(%7) : f32[1, 1, 4, 4] loc("hoist-reshape"("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores")))))))
  %9 = onnx.Sub(%5, %8) : f32[1, 4, 4, 4] loc("sink-transpose"("sink-transpose"("log-softmax-from-exp"("softmax-on-last-axis"("LogSoftmax"("scores"))))))
  onnx.Output(%9) {name = "y"} loc("isolate-outputs"("output"("y")))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4, 6] loc("input"("x"))
  %1 = onnx.SpaceToDepth(%0) {blocksize = 2, mode = "DCR"} : f32[1, 8, 2, 3] loc("space-to-depth-in-other-mode"("SpaceToDepth"("SpaceToDepth_t1")))
  %2 = onnx.Reshape(%1) {shape = [1, 4, 2, 6]} : f32[1, 4, 2, 6] loc("space-to-depth-in-other-mode"("SpaceToDepth"("SpaceToDepth_t1")))
  %3 = onnx.Transpose(%2) {perm = [0, 2, 1, 3]} : f32[1, 2, 4, 6] loc("space-to-depth-in-other-mode"("SpaceToDepth"("SpaceToDepth_t1")))
  %4 = onnx.Reshape(%3) {shape = [1, 8, 2, 3]} : f32[1, 8, 2, 3] loc("space-to-depth-in-other-mode"("SpaceToDepth"("SpaceToDepth_t1")))
  onnx.Output(%4) {name = "y"} loc("isolate-outputs"("output"("y")))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 6, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = blob<f32[4, 3, 3, 3], "OHUMvjFmh783qaW/GYstvwPRMj9K0I0/3YWjP3Cd873lyNc+mRqMvx9zpD+soyPALql7v+u6rDzkRTQ/6CWyvoRjUT6Mojs/TiuKv4TsiL+pR9m+I1+MP6q67z+maMY+BqUTv4y3ub5U/Cy/cPOovhR6ET5XrkO+1P3/OyVnFD8iD2i/+a+OP7Eejj8Kbc6/kWwAwFJ/4r+8jwM/+K7VPyPAlr8Kb4K/ggY0vhroOT/WLMY/pAqKvkkPAMALI5++ZDVCvrKpgL/vWxLAQLDSP8UdMr8PEsc+iMFlPwDwnT+tFhO/C1OCPmHGmD5/TNY/Fp1YPlWPM7/Y2Yg+xc8EwJq5kj0pLeI/xSObvkOugb6TC+S/A77Nv7V+jL7klSC+b9cEv9ZBaD9NtBU+7R4TwByYBEBdJBw/pX8BwKVGR71kJ6S/BFRdvyAfYL+Jzz0/FmXOPkys4z71u4i/s2GnP7FlFj5bLpa/GPAwP66l+b+A350+c2QFvrdB178TQeM/i7uQP3sYqz+b0aS//0Mcvx114T9XlGm//Rz+Pmr+tT52IsW+YWqkP10YoL+Wqbe/">} : f32[4, 3, 3, 3]
  %2 = onnx.Transpose(%0) {perm = [0, 2, 3, 1]} : f32[1, 6, 6, 3] loc("image-op-between-transposes"("Conv"("conv")))
  %3 = tf.ToChannelsFirst(%2) : f32[1, 3, 6, 6] loc("image-op-between-transposes"("Conv"("conv")))
  %4 = onnx.Conv(%3, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 4, 4] loc("image-op-between-transposes"("Conv"("conv")))
  %5 = tf.ToChannelsLast(%4) : f32[1, 4, 4, 4] loc("image-op-between-transposes"("Conv"("conv")))
  %6 = onnx.Relu(%5) : f32[1, 4, 4, 4] loc("activation-before-transpose"("Relu"("relu")))
  %7 = onnx.Transpose(%6) {perm = [0, 3, 1, 2]} : f32[1, 4, 4, 4] loc("activation-before-transpose"("Relu"("relu")))
  %8 = onnx.LogSoftmax(%7) {axis = 1} : f32[1, 4, 4, 4] loc("LogSoftmax"("scores"))
  onnx.Output(%8) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2] loc("input"("x"))
  %1 = onnx.Reshape(%0) {shape = [3, 1, 4]} : f32[3, 1, 4] loc("det-by-elimination"("Det"("Det_t1")))
  %2, %3, %4, %5 = tf.Split(%1) {axis = 2, parts = 4} : f32[3, 1, 1], f32[3, 1, 1], f32[3, 1, 1], f32[3, 1, 1] loc("slices-as-splits"("det-by-elimination"("Det"("Det_t1"))))
  %6 = onnx.Mul(%2, %5) : f32[3, 1, 1] loc("det-by-elimination"("Det"("Det_t1")))
  %7 = onnx.Mul(%3, %4) : f32[3, 1, 1] loc("det-by-elimination"("Det"("Det_t1")))
  %8 = onnx.Sub(%6, %7) : f32[3, 1, 1] loc("det-by-elimination"("Det"("Det_t1")))
  %9 = onnx.Reshape(%8) {shape = [3]} : f32[3] loc("det-by-elimination"("Det"("Det_t1")))
  onnx.Output(%9) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6] loc("input"("x"))
  %1 = onnx.Input() {name = "y"} : f32[6] loc("input"("y"))
  %2 = onnx.Div(%0, %1) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %3 = onnx.Floor(%2) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %4 = onnx.Clip(%1) {max = 3.0e+38, min = -3.0e+38} : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %5 = onnx.Mul(%4, %3) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %6 = onnx.Sub(%0, %5) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %7 = onnx.Abs(%1) : f32[6] loc("is-inf-by-order"("float-mod-by-selection"("Mod"("Mod_t1"))))
  %8 = onnx.Constant() {value = dense<f32[], [3.4028235e+38]>} : f32[] loc("is-inf-by-order"("float-mod-by-selection"("Mod"("Mod_t1"))))
  %9 = onnx.Greater(%7, %8) : bool[6] loc("is-inf-by-order"("float-mod-by-selection"("Mod"("Mod_t1"))))
  %10 = onnx.Sign(%0) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %11 = onnx.Sign(%1) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %12 = onnx.Mul(%10, %11) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %13 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %14 = onnx.Less(%12, %13) : bool[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %15 = onnx.And(%9, %14) : bool[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %16 = onnx.Where(%15, %1, %6) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %17 = onnx.Abs(%0) : f32[6] loc("is-inf-by-order"("float-mod-by-selection"("Mod"("Mod_t1"))))
  %18 = onnx.Greater(%17, %8) : bool[6] loc("is-inf-by-order"("float-mod-by-selection"("Mod"("Mod_t1"))))
  %19 = onnx.Equal(%1, %13) : bool[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %20 = onnx.Or(%18, %19) : bool[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %21 = onnx.Constant() {value = dense<f32[], [nan]>} : f32[] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  %22 = onnx.Where(%20, %21, %16) : f32[6] loc("float-mod-by-selection"("Mod"("Mod_t1")))
  onnx.Output(%22) {name = "r"} loc("output"("r"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 2, 3] loc("input"("x"))
  %1 = onnx.Reshape(%0) {shape = [1, 2, 4, 6]} : f32[1, 2, 4, 6] loc("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1")))
  %2 = onnx.Transpose(%1) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 6] loc("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1")))
  %3 = onnx.Reshape(%2) {shape = [1, 8, 2, 3]} : f32[1, 8, 2, 3] loc("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1")))
  %4 = onnx.Transpose(%3) {perm = [0, 2, 3, 1]} : f32[1, 2, 3, 8] loc("image-op-between-transposes"("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1"))))
  %5 = tf.ToChannelsFirst(%4) : f32[1, 8, 2, 3] loc("image-op-between-transposes"("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1"))))
  %6 = onnx.DepthToSpace(%5) {blocksize = 2, mode = "DCR"} : f32[1, 2, 4, 6] loc("image-op-between-transposes"("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1"))))
  %7 = tf.ToChannelsLast(%6) : f32[1, 4, 6, 2] loc("image-op-between-transposes"("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1"))))
  %8 = onnx.Transpose(%7) {perm = [0, 3, 1, 2]} : f32[1, 2, 4, 6] loc("image-op-between-transposes"("depth-to-space-in-other-mode"("DepthToSpace"("DepthToSpace_t1"))))
  onnx.Output(%8) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 6, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = blob<f32[4, 3, 3, 3], "OHUMvjFmh783qaW/GYstvwPRMj9K0I0/3YWjP3Cd873lyNc+mRqMvx9zpD+soyPALql7v+u6rDzkRTQ/6CWyvoRjUT6Mojs/TiuKv4TsiL+pR9m+I1+MP6q67z+maMY+BqUTv4y3ub5U/Cy/cPOovhR6ET5XrkO+1P3/OyVnFD8iD2i/+a+OP7Eejj8Kbc6/kWwAwFJ/4r+8jwM/+K7VPyPAlr8Kb4K/ggY0vhroOT/WLMY/pAqKvkkPAMALI5++ZDVCvrKpgL/vWxLAQLDSP8UdMr8PEsc+iMFlPwDwnT+tFhO/C1OCPmHGmD5/TNY/Fp1YPlWPM7/Y2Yg+xc8EwJq5kj0pLeI/xSObvkOugb6TC+S/A77Nv7V+jL7klSC+b9cEv9ZBaD9NtBU+7R4TwByYBEBdJBw/pX8BwKVGR71kJ6S/BFRdvyAfYL+Jzz0/FmXOPkys4z71u4i/s2GnP7FlFj5bLpa/GPAwP66l+b+A350+c2QFvrdB178TQeM/i7uQP3sYqz+b0aS//0Mcvx114T9XlGm//Rz+Pmr+tT52IsW+YWqkP10YoL+Wqbe/">} : f32[4, 3, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 4, 4] loc("Conv"("conv"))
  %3 = onnx.Relu(%2) : f32[1, 4, 4, 4] loc("Relu"("relu"))
  %4 = onnx.Transpose(%3) {perm = [0, 2, 3, 1]} : f32[1, 4, 4, 4] loc("softmax-on-last-axis"("LogSoftmax"("scores")))
  %5 = onnx.LogSoftmax(%4) {axis = 3} : f32[1, 4, 4, 4] loc("softmax-on-last-axis"("LogSoftmax"("scores")))
  %6 = onnx.Transpose(%5) {perm = [0, 3, 1, 2]} : f32[1, 4, 4, 4] loc("softmax-on-last-axis"("LogSoftmax"("scores")))
  onnx.Output(%6) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5, 5]
  %1 = onnx.Reshape(%0) {shape = [1, 1, 1, 25]} : f32[1, 1, 1, 25] loc("power-layer"(""("")))
  %2 = opencv.Power(%1) {power = 0.5} : f32[1, 1, 1, 25] loc("power-layer"(""("")))
  %3 = onnx.Reshape(%2) {shape = [5, 5]} : f32[5, 5] loc("power-layer"(""("")))
  onnx.Output(%3) {name = "y"}
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 1, 42]
  %1 = onnx.Input() {name = "w"} : f32[2, 1, 42]
  %2 = onnx.Input() {name = "v"} : f32[2, 3, 6, 7]
  %3 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %4 = onnx.Add(%0, %3) : f32[2, 1, 42] loc("raise-bilinear-sampler"(""("")))
  %5 = onnx.Reshape(%4) {shape = [2, 6, 7, 1]} : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %6 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %7 = onnx.Add(%1, %6) : f32[2, 1, 42] loc("raise-bilinear-sampler"(""("")))
  %8 = onnx.Reshape(%7) {shape = [2, 6, 7, 1]} : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %9 = onnx.Constant() {value = dense<f32[], [0.4]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %10 = onnx.Mul(%5, %9) : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %11 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %12 = onnx.Sub(%10, %11) : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %13 = onnx.Constant() {value = dense<f32[], [0.33333334]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %14 = onnx.Mul(%8, %13) : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %15 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[] loc("raise-bilinear-sampler"(""("")))
  %16 = onnx.Sub(%14, %15) : f32[2, 6, 7, 1] loc("raise-bilinear-sampler"(""("")))
  %17 = onnx.Concat(%16, %12) {axis = 3} : f32[2, 6, 7, 2] loc("raise-bilinear-sampler"(""("")))
  %18 = onnx.GridSample(%2, %17) {align_corners = 1, mode = "linear", padding_mode = "border"} : f32[2, 3, 6, 7] loc("raise-bilinear-sampler"(""("")))
  %19 = onnx.Reshape(%18) {shape = [2, 3, 42]} : f32[2, 3, 42] loc("raise-bilinear-sampler"(""("")))
  onnx.Output(%19) {name = "y"}
}
