// RUN: jtg-compile --emit=spir-v %s -o - | spirv-dis | FileCheck %s

gpu.module @kernels {
  // A loop that runs no iteration gives its initial value.
  // CHECK-LABEL: %counted = OpFunction
  // CHECK: OpStore [[SUM:%.*]] %uint_7
  // CHECK: OpLoopMerge [[AFTER:%[0-9]+]]
  // CHECK: OpSLessThan
  // CHECK: [[AFTER]] = OpLabel
  // CHECK-NEXT: OpLoad %uint [[SUM]]
  // CHECK: OpFunctionCall %void %jtg_check_loops
  gpu.func @counted(%out: !jtg.ptr<i32, global>, %n: i32) kernel {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %seven = arith.constant 7 : i32
    %total = scf.for %i = %zero to %n step %one iter_args(%sum = %seven) -> i32 : i32 {
      %next = arith.addi %sum, %i : i32
      scf.yield %next : i32
    }
    jtg.store %total, %out[%zero] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  // CHECK-LABEL: %leaves_a_loop = OpFunction
  // CHECK: OpLoopMerge
  // CHECK: OpSelectionMerge
  // CHECK-NEXT: OpBranchConditional {{%.*}} [[LEAVE:%.*]] {{%.*}}
  // CHECK-NEXT: [[LEAVE]] = OpLabel
  // CHECK-NEXT: OpReturn
  gpu.func @leaves_a_loop(%next: !jtg.ptr<i32, global>, %n: i32) kernel {
    %zero = arith.constant 0 : i32
    %end = scf.while (%i = %zero) : (i32) -> i32 {
      %outside = arith.cmpi uge, %i, %n : i32
      scf.if %outside {
        jtg.exit
      }
      %link = jtg.load %next[%i] unchecked : !jtg.ptr<i32, global>
      %more = arith.cmpi ne, %link, %zero : i32
      scf.condition(%more) %link : i32
    } do {
    ^bb0(%link: i32):
      scf.yield %link : i32
    }
    gpu.return
  }

  // CHECK-LABEL: %straight = OpFunction
  // CHECK-NOT: OpFunctionCall
  // CHECK: OpFunctionEnd
  gpu.func @straight() kernel {
    gpu.return
  }
}
