// RUN: jtg-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{parameter 'a' must be a primitive, an image, a sampler, or an array in the global, constant or local space}}
jtg.kernel @k(%a: !jtg.array<f32, private>) { jtg.return }

// -----
// expected-error @below {{has two parameters named 'a'}}
jtg.kernel @k(%a: i32, %b: i32 {jtg.name = "a"}) { jtg.return }

// -----
// expected-error @below {{parameter 'a' is unsigned, which only 'i16' can be}}
jtg.kernel @k(%a: i32 {jtg.unsigned}) { jtg.return }

// -----
// expected-error @below {{unknown or ill-typed parameter attribute "jtg.const"}}
jtg.kernel @k(%a: i32 {jtg.const}) { jtg.return }

// -----
// expected-error @below {{needs 'specializes' and 'entry' together}}
jtg.kernel @k() attributes {entry = "fast"} { jtg.return }

// -----
// expected-error @below {{has a guard, but specializes no general kernel}}
jtg.kernel @k() attributes {guard = [#jtg.expr<1>]} { jtg.return }

// -----
// expected-error @below {{'local_size' failed to satisfy constraint}}
jtg.kernel @k() attributes {local_size = array<i32: 8, 0, 1>} { jtg.return }

// -----
jtg.kernel @k() {
  // expected-error @below {{'dimension' failed to satisfy constraint}}
  %i = jtg.global_id 3
  jtg.return
}

// -----
jtg.kernel @k(%c: i1) {
  scf.execute_region {
    // expected-error @below {{must end a block of a kernel or function}}
    jtg.throw trap
  }
  jtg.return
}

// -----
// expected-error @below {{needs a dense, one-dimensional list of numbers}}
jtg.table @t = dense<1> : tensor<2x2xi32>

// -----
jtg.kernel @k() {
  // expected-error @below {{names @t, which is not a table}}
  %t = jtg.get_table @t[1] : !jtg.array<i32, constant>
  jtg.return
}

// -----
jtg.table @t = dense<1> : tensor<2xi32>
jtg.kernel @k() {
  // expected-error @below {{expects 3 of 'i32', but the table is 'tensor<2xi32>'}}
  %t = jtg.get_table @t[3] : !jtg.array<i32, constant>
  jtg.return
}

// -----
jtg.table @t = dense<1> : tensor<2xi32>
jtg.kernel @k() {
  // expected-error @below {{must give a result in the constant space}}
  %t = jtg.get_table @t[2] : !jtg.array<i32, global>
  jtg.return
}

// -----
jtg.kernel @k() {
  // expected-error @below {{makes a private array}}
  %a = jtg.alloc 4 : !jtg.array<i32, global>
  jtg.return
}

// -----
jtg.kernel @k(%i: i32, %a: !jtg.array<f32, global>) {
  // expected-error @below {{moves 'vector<4xi32>', but the elements are 'f32'}}
  %v = jtg.load %a[%i] unchecked : !jtg.array<f32, global>, vector<4xi32>
  jtg.return
}

// -----
jtg.kernel @k(%i: i32, %a: !jtg.array<f32, global>) {
  // expected-error @below {{must be 'unchecked' to move a vector}}
  %v = jtg.load %a[%i] : !jtg.array<f32, global>, vector<4xf32>
  jtg.return
}

// -----
func.func @f(%i: i32, %p: !jtg.ptr<i32, global>) {
  // expected-error @below {{must be 'unchecked': a pointer has no length}}
  jtg.store %i, %p[%i] : !jtg.ptr<i32, global>
  return
}

// -----
func.func @f(%i: i32) {
  // expected-error @below {{expected an array or pointer, but found 'i32'}}
  %x = jtg.load %i[%i] : i32
  return
}

// -----
// expected-error @below {{a pointer needs a definite address space}}
func.func private @f(!jtg.ptr<i32, any>)

// -----
jtg.kernel @k(%i: i32, %x: f32, %a: !jtg.array<f32, global>) {
  // expected-error @below {{has no 'xor' for floats}}
  %old = jtg.atomic xor %x, %a[%i] : !jtg.array<f32, global>
  jtg.return
}

// -----
jtg.kernel @k(%i: i32) {
  // expected-error @below {{needs one name for each operand}}
  "jtg.raw"(%i) {code = "", names = []} : (i32) -> ()
  jtg.return
}
