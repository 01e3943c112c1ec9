// RUN: jtg-opt %s --jtg-optimize --verify-diagnostics | FileCheck %s

!floats = !jtg.array<f32, global>
!bytes = !jtg.array<i8, global>

// CHECK-LABEL: jtg.kernel @bounded.wide
// CHECK-SAME: aligned(1, 16)
// CHECK-SAME: items = array<i32: 16, 1, 1>
// CHECK: %[[FIRST:.*]] = arith.muli %{{.*}}, %c16_i32
// CHECK: %[[LAST:.*]] = arith.addi %[[FIRST]], %c15_i32 : i32
// CHECK: arith.cmpi slt, %[[LAST]], %n
// CHECK: jtg.load %data[%[[FIRST]]] unchecked : !jtg.array<i8, global>, vector<16xi8>
// CHECK: jtg.store %{{.*}}, %data[%[[FIRST]]] unchecked : !jtg.array<i8, global>, vector<16xi8>
// CHECK: } else {
// CHECK:   scf.for %[[I:.*]] = %[[FIRST]] to
// CHECK:     arith.cmpi slt, %[[I]], %n
// expected-remark @below {{a thread runs 16 neighbouring work-items [coarsened]}}
jtg.kernel @bounded(%n: i32, %data: !bytes) {
  %i = jtg.global_id 0
  %inside = arith.cmpi slt, %i, %n : i32
  scf.if %inside {
    %x = jtg.load %data[%i] : !bytes
    %y = arith.muli %x, %x : i8
    jtg.store %y, %data[%i] : !bytes
  }
  jtg.return
}

// The widest element sets the width, and each row must start aligned.
// CHECK-LABEL: jtg.kernel @rows.wide
// CHECK-SAME: eq(floormod(scalar(0), 4), 0)
// CHECK-SAME: aligned(1, 4)
// CHECK-SAME: aligned(2, 16)
// CHECK: vector<4xi8>
// CHECK: vector<4xf32>
// expected-remark @below {{[coarsened]}}
// expected-remark @below {{[tiled]}}
jtg.kernel @rows(%width: i32, %in: !bytes, %out: !floats) {
  %x = jtg.global_id 0
  %y = jtg.global_id 1
  %start = arith.muli %y, %width : i32
  %i = arith.addi %start, %x : i32
  %pixel = jtg.load %in[%i] : !bytes
  %level = arith.uitofp %pixel : i8 to f32
  jtg.store %level, %out[%i] : !floats
  jtg.return
}

// CHECK-LABEL: jtg.kernel @stores_either_way.wide
// CHECK: jtg.store %{{.*}}, %out[%{{.*}}] unchecked : !jtg.array<f32, global>, vector<4xf32>
// expected-remark @below {{[coarsened]}}
jtg.kernel @stores_either_way(%flags: !jtg.array<i1, global>, %a: f32, %b: f32, %out: !floats) {
  %i = jtg.global_id 0
  %flag = jtg.load %flags[%i] : !jtg.array<i1, global>
  scf.if %flag {
    jtg.store %a, %out[%i] : !floats
  } else {
    jtg.store %b, %out[%i] : !floats
  }
  jtg.return
}

// CHECK-NOT: .wide

// expected-remark @below {{whether it stores depends on the data}}
jtg.kernel @filters(%flags: !jtg.array<i1, global>, %a: f32, %out: !floats) {
  %i = jtg.global_id 0
  %flag = jtg.load %flags[%i] : !jtg.array<i1, global>
  scf.if %flag {
    jtg.store %a, %out[%i] : !floats
  }
  jtg.return
}

// expected-remark @below {{it observes its group}}
jtg.kernel @grouped(%out: !jtg.array<i32, global>) {
  %i = jtg.global_id 0
  %rank = jtg.local_id 0
  jtg.store %rank, %out[%i] : !jtg.array<i32, global>
  jtg.return
}

// expected-remark @below {{it still has checks}}
jtg.kernel @gathers(%from: !jtg.array<i32, global>, %in: !floats, %out: !floats) {
  %i = jtg.global_id 0
  %j = jtg.load %from[%i] : !jtg.array<i32, global>
  // expected-remark @below {{the check of 'in' stays: nothing that is known at launch bounds its index}}
  %x = jtg.load %in[%j] : !floats
  jtg.store %x, %out[%i] : !floats
  jtg.return
}

// expected-remark @below {{its stores cannot be shown to be aligned}}
jtg.kernel @shifted(%a: f32, %out: !floats) {
  %one = arith.constant 1 : i32
  %i = jtg.global_id 0
  %next = arith.addi %i, %one : i32
  jtg.store %a, %out[%next] : !floats
  jtg.return
}
