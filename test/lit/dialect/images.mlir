// RUN: jtg-opt %s --split-input-file --verify-diagnostics | jtg-opt --split-input-file | FileCheck %s

// CHECK-LABEL: @copy(%from: !jtg.image<"2d-array", read>, %to: !jtg.image<"1d", write>, %how: !jtg.sampler)
jtg.kernel @copy(%from: !jtg.image<"2d-array", read>, %to: !jtg.image<"1d", write>, %how: !jtg.sampler) {
  // CHECK: %[[I:.*]] = jtg.query layers %from : !jtg.image<"2d-array", read>
  %i = jtg.query layers %from : !jtg.image<"2d-array", read>
  // CHECK: %[[J:.*]] = jtg.query filter %how : !jtg.sampler
  %j = jtg.query filter %how : !jtg.sampler
  // CHECK: jtg.read_image %from[%[[I]], %[[J]], %[[I]]] clamped unsigned : !jtg.image<"2d-array", read>, i32
  %t:4 = jtg.read_image %from[%i, %j, %i] clamped unsigned : !jtg.image<"2d-array", read>, i32
  // CHECK: jtg.write_image {{.*}}, %to[%[[J]]] : !jtg.image<"1d", write>, i32
  jtg.write_image %t#0, %t#1, %t#2, %t#3, %to[%j] : !jtg.image<"1d", write>, i32
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"1d", write>, %i: i32) {
  // expected-error @below {{cannot read '!jtg.image<"1d", write>'}}
  %t:4 = jtg.read_image %a[%i] : !jtg.image<"1d", write>, f32
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"1d", read>, %i: i32) {
  // expected-error @below {{cannot write '!jtg.image<"1d", read>'}}
  jtg.write_image %i, %i, %i, %i, %a[%i] : !jtg.image<"1d", read>, i32
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"2d-mipmapped", read>, %i: i32) {
  // expected-error @below {{needs 3 coordinates for '!jtg.image<"2d-mipmapped", read>', but has 2}}
  %t:4 = jtg.read_image %a[%i, %i] : !jtg.image<"2d-mipmapped", read>, f32
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"1d", read>, %x: f32) {
  // expected-error @below {{operand #1 must be variadic of 32-bit signless integer}}
  %t:4 = "jtg.read_image"(%a, %x) : (!jtg.image<"1d", read>, f32) -> (f32, f32, f32, f32)
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"1d", read>, %i: i32) {
  // expected-error @below {{is unsigned, which only 'i32' can be}}
  %t:4 = jtg.read_image %a[%i] unsigned : !jtg.image<"1d", read>, f32
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.image<"2d", read>) {
  // expected-error @below {{asks for 'depth', which '!jtg.image<"2d", read>' does not have}}
  %n = jtg.query depth %a : !jtg.image<"2d", read>
  jtg.return
}

// -----
jtg.kernel @k(%a: !jtg.sampler) {
  // expected-error @below {{asks for 'width', which '!jtg.sampler' does not have}}
  %n = jtg.query width %a : !jtg.sampler
  jtg.return
}

// -----
jtg.kernel @k(%c: i1, %i: i32) {
  // expected-error @below {{may report only the index and length of 'bounds'}}
  jtg.assert %c, bounds [%i]
  jtg.return
}
