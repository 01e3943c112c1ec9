// RUN: jtg-opt %s --jtg-verify-calls=max-operations=12 --split-input-file --verify-diagnostics

func.func private @elsewhere()
func.func @even() {
  func.call @odd() : () -> ()
  return
}
func.func @odd() {
  // expected-error @below {{'even' calls itself [recursion]}}
  // expected-note @below {{write it as a loop}}
  func.call @even() : () -> ()
  return
}
jtg.kernel @k() {
  func.call @even() : () -> ()
  // expected-error @below {{'elsewhere' has no body [unknown-method]}}
  // expected-note @below {{define it}}
  func.call @elsewhere() : () -> ()
  jtg.return
}

// -----
func.func @leaf() { return }
func.func @twice() {
  func.call @leaf() : () -> ()
  func.call @leaf() : () -> ()
  return
}
// expected-error @below {{more than 12 operations once its helpers are inlined [size-limit]}}
// expected-note @below {{split the kernel}}
jtg.kernel @k() {
  func.call @twice() : () -> ()
  func.call @twice() : () -> ()
  jtg.return
}
