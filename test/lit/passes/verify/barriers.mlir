// RUN: jtg-opt %s --jtg-verify-barriers --split-input-file --verify-diagnostics

jtg.kernel @under_a_branch(%n: i32) {
  %i = jtg.global_id 0
  %inside = arith.cmpi slt, %i, %n : i32
  scf.if %inside {
    // expected-error @below {{because the branch at line 6 depends on the work-item [divergent-barrier]}}
    // expected-note @below {{@GPUAssumeUniform}}
    jtg.barrier
  }
  jtg.return
}

// -----
jtg.kernel @through_a_private_array() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %cell = jtg.alloc 1 : !jtg.array<i32, private>
  %i = jtg.local_id 0
  jtg.store %i, %cell[%zero] : !jtg.array<i32, private>
  %end = jtg.load %cell[%zero] : !jtg.array<i32, private>
  scf.for %k = %zero to %end step %one : i32 {
    // expected-error @below {{because the loop}}
    // expected-note @below {{@GPUAssumeUniform}}
    jtg.barrier
  }
  jtg.return
}

// -----
jtg.kernel @the_same_for_a_group(%counts: !jtg.array<i32, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %group = jtg.group_id 0
  %end = jtg.load %counts[%group] : !jtg.array<i32, global>
  scf.for %k = %zero to %end step %one : i32 {
    jtg.barrier
  }
  jtg.return
}

// -----
jtg.kernel @vouched_for(%n: i32) attributes {assume_uniform} {
  %i = jtg.global_id 0
  %inside = arith.cmpi slt, %i, %n : i32
  scf.if %inside {
    jtg.barrier
  }
  jtg.return
}

// -----
jtg.kernel @shuffles(%zero: i32) {
  %first = arith.constant 0 : i32
  %i = jtg.local_id 0
  %for_all = jtg.shuffle group %i, %first
  %for_some = jtg.shuffle subgroup %i, %first
  %same = arith.cmpi eq, %for_all, %zero : i32
  %differs = arith.cmpi eq, %for_some, %zero : i32
  scf.if %same {
    jtg.barrier
  }
  scf.if %differs {
    // expected-error @below {{only part of a group may reach this group operation}}
    // expected-note @below {{@GPUAssumeUniform}}
    %0 = jtg.shuffle subgroup %i, %first
  }
  jtg.return
}
