// RUN: jtg-opt %s --jtg-verify-features --verify-diagnostics

// expected-error @below {{no device has the required feature 'fp128' [unknown-feature]}}
// expected-note @below {{the features are fp64}}
jtg.kernel @k() attributes {required_features = ["fp128", "vendor:nvidia", "backend:cuda"]} {
  // expected-error @below {{the kernel is confined to cuda [unsupported-by-target]}}
  // expected-note @below {{allow OPENCL}}
  jtg.raw ""() : () -> ()
  jtg.return
}
