// RUN: jtg-compile %s --emit=ptx -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=.maxnreg --implicit-check-not=.minnctapersm < %t.ptx
// RUN: %if ptxas %{ ptxas --warning-as-error -arch sm_75 -o %t.cubin %t.ptx %}

gpu.module @kernels {
  // CHECK-LABEL: .entry free_groups
  // CHECK: .maxnreg 128
  gpu.func @free_groups() kernel attributes {jtg.registers = 128 : i32} {
    gpu.return
  }

  // CHECK-LABEL: .entry fixed_groups
  // CHECK: .minnctapersm 2
  gpu.func @fixed_groups() kernel attributes {
      jtg.registers = 128 : i32, known_block_size = array<i32: 32, 8, 1>} {
    gpu.return
  }

  // Turing cannot hold the groups that would share the registers.
  // CHECK-LABEL: .entry many_groups
  // CHECK: .maxnreg 32
  gpu.func @many_groups() kernel attributes {
      jtg.registers = 32 : i32, known_block_size = array<i32: 32, 8, 1>} {
    gpu.return
  }

  // CHECK-LABEL: .entry no_budget
  gpu.func @no_budget() kernel {
    gpu.return
  }
}
