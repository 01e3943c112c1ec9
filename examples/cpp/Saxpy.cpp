// Runs examples/saxpy/Saxpy.java from C++:
//   jtg compile examples/saxpy/Saxpy.java -o saxpy.jtgb
//   jtg-example-saxpy saxpy.jtgb

#include "jtg/Runtime.h"

#include <iostream>

static void runSaxpy(const jtg::Bundle &bundle) {
  jtg::Context context(bundle.kernel());
  jtg::Kernel saxpy = context.load(bundle);
  std::cout << "device: " << context.device().name << "\n";

  // Host arrays are copied to and from the device as the kernel needs.
  const std::vector<float> x(1000, 1.5F);
  std::vector<float> y(1000, 1.0F);
  saxpy.run(y.size(), 2.0F, x, y);
  std::cout << "after 1 step: y[999] = " << y.back() << "\n";

  // Buffers stay on the device, and a prepared launch is cheap to repeat.
  jtg::Buffer deviceY = context.upload(y);
  jtg::Launch step = saxpy.prepare(y.size(), 2.0F, context.upload(x), deviceY);
  for (int i = 0; i < 99; ++i)
    step.submit();
  deviceY.read(y);
  std::cout << "after 100 steps: y[999] = " << y.back() << "\n";
}

int main(int argc, char **argv) {
  if (argc != 2) {
    std::cerr << "usage: jtg-example-saxpy BUNDLE\n";
    return 2;
  }
  try {
    runSaxpy(jtg::Bundle::load(argv[1]));
  } catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
