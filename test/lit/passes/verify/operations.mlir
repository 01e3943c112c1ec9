// RUN: jtg-opt %s --jtg-verify-operations --verify-diagnostics

jtg.kernel @k(%x: f32, %b: i8) {
  // expected-error @below {{'math.erf' cannot be compiled here [unsupported-operation]}}
  // expected-note @below {{lists what a kernel may be written with}}
  %0 = math.erf %x : f32
  // expected-error @below {{'jtg.thread_id' cannot be compiled here}}
  // expected-note @below {{lists}}
  %1 = jtg.thread_id 0
  // expected-error @below {{'f8E5M2' is not a type that kernels have [unsupported-type]}}
  // expected-note @below {{use i1}}
  %2 = arith.truncf %x : f32 to f8E5M2
  %half = arith.truncf %x : f32 to f16
  // expected-error @below {{'arith.addf' cannot be compiled for 16-bit floats}}
  // expected-note @below {{compute in f32}}
  %twice = arith.addf %half, %half : f16
  %wide = arith.extf %half : f16 to f64
  // expected-error @below {{'arith.truncf' cannot be compiled for 16-bit floats}}
  // expected-note @below {{compute in f32}}
  %back = arith.truncf %wide : f64 to bf16
  // expected-error @below {{'arith.divsi' cannot be compiled for this type}}
  // expected-note @below {{as Java does}}
  %3 = arith.divsi %b, %b : i8
  %4 = math.sin %x : f32
  jtg.return
}

// expected-error @below {{'jtg.kernel' cannot be compiled here}}
// expected-note @below {{lists}}
jtg.kernel @claims_a_guard() attributes {specializes = @k, entry = "fast"} { jtg.return }
