// RUN: jtg-opt %s --jtg-verify-formats --verify-diagnostics

jtg.kernel @k(%n: i32, %x: f64, %flag: i1) {
  jtg.printf "%d %+08d %-4X %c 100%% %10.3f %e %b%n"(%n, %n, %n, %n, %x, %x, %flag)
      : i32, i32, i32, i32, f64, f64, i1
  // expected-error @below {{'%.2f' takes a float or a double, but value 1 is not one [printf-format]}}
  // expected-note @below {{one of %d}}
  jtg.printf "%.2f"(%n) : i32
  // expected-error @below {{unknown conversion at '%s'}}
  // expected-note @below {{one of %d}}
  jtg.printf "%s"(%n) : i32
  // Java needs a width after this flag.
  // expected-error @below {{unknown conversion at '%-d'}}
  // expected-note @below {{one of %d}}
  jtg.printf "%-d"(%n) : i32
  // expected-error @below {{no value for '%x'}}
  // expected-note @below {{one of %d}}
  jtg.printf "%d %x"(%n) : i32
  // expected-error @below {{prints 1 of its 2 values}}
  // expected-note @below {{one of %d}}
  jtg.printf "%d"(%n, %n) : i32, i32
  jtg.return
}
