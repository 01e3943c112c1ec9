// RUN: jtg-compile %s --emit=ptx -o %t.ptx
// RUN: FileCheck %s --check-prefix=PTX --implicit-check-not=atom < %t.ptx
// RUN: %if ptxas %{ ptxas --warning-as-error -arch sm_75 -o %t.cubin %t.ptx %}
// RUN: jtg-compile %s --emit=opencl-c -o %t.cl
// RUN: clang -cl-std=CL1.2 -Wall -Werror -fsyntax-only %t.cl
// RUN: clang -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -march=sm_75 -Xclang -cl-ext=+all -DJTG_INLINE_PTX -S -o - %t.cl \
// RUN:   | FileCheck %s --check-prefix=INLINE
// RUN: jtg-compile %s --emit=spir-v -o - | spirv-dis | FileCheck %s --check-prefix=LOOPS

// INLINE-DAG: atom.global.add.f32
// INLINE-DAG: atom.global.add.f64
// LOOPS-COUNT-4: OpAtomicCompareExchange

gpu.module @kernels {
  // Only an addend of at least 2^-100, whose exponent field is 27, is safe.
  // PTX-LABEL: .entry global_float
  // PTX: {{226492416|226492415}}
  // PTX-DAG: atom{{.*}}.global.add.f32
  // PTX-DAG: atom{{.*}}.global.cas.b32
  gpu.func @global_float(%sums: !jtg.ptr<i32, global>, %i: i32, %x: i32) kernel {
    %old = jtg.atomic fadd %x, %sums[%i] unchecked : !jtg.ptr<i32, global>
    gpu.return
  }

  // PTX-LABEL: .entry others
  // PTX: atom{{.*}}.global.add.f64
  // PTX: atom{{.*}}.shared.add.f32
  // PTX: atom{{.*}}.shared.add.f64
  gpu.func @others(%doubles: !jtg.ptr<i64, global>, %local_floats: !jtg.ptr<i32, local>,
                   %local_doubles: !jtg.ptr<i64, local>, %i: i32, %x: i32, %y: i64) kernel {
    %a = jtg.atomic fadd %y, %doubles[%i] unchecked : !jtg.ptr<i64, global>
    %b = jtg.atomic fadd %x, %local_floats[%i] unchecked : !jtg.ptr<i32, local>
    %c = jtg.atomic fadd %a, %local_doubles[%b] unchecked : !jtg.ptr<i64, local>
    gpu.return
  }
}
