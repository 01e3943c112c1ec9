// From `jtg::Error` to the exceptions of jtg/_errors.py.

#include "python/native/Bindings.h"

#include <nanobind/typing.h>

namespace jtg::python {

static void describe(const Fault &fault, nb::dict &fields) {
  nb::list frames;
  for (const SourceFrame &frame : fault.site.frames)
    frames.append(
        nb::make_tuple(textOf(frame.file), frame.line, textOf(frame.method)));
  fields["frames"] = frames;
  auto [x, y, z] = fault.workItem;
  fields["work_item"] = nb::make_tuple(x, y, z);
  fields["detail"] = textOf(fault.site.detail);
  fields["index"] = fault.index;
  fields["length"] = fault.length;
}

static nb::object exceptionOf(const Error &error) {
  const ErrorDetails &details = error.details();
  nb::dict context;
  for (const auto &[key, value] : details.context)
    context[textOf(key)] = textOf(value);
  nb::dict fields;
  fields["code"] = error.code();
  fields["blocker"] = textOf(details.blocker);
  fields["summary"] = textOf(details.summary);
  fields["help"] = textOf(details.help);
  fields["cause"] = textOf(details.cause);
  fields["context"] = context;
  if (details.phase)
    fields["phase"] = nameOf(*details.phase);
  if (details.fault)
    describe(*details.fault, fields);
  return nb::module_::import_("jtg._errors")
      .attr("translate")(textOf(error.what()), fields);
}

template <ErrorKind Kind>
static nb::any makeError(std::string blocker, std::string summary,
                         std::string help) {
  return nb::borrow<nb::any>(exceptionOf(Error({.kind = Kind,
                                                .blocker = std::move(blocker),
                                                .summary = std::move(summary),
                                                .help = std::move(help)})));
}

void bindErrors(nb::module_ &module) {
  nb::register_exception_translator(
      [](const std::exception_ptr &thrown, void *) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error &error) {
          if (raiseForSignal())
            return;
          nb::object exception = exceptionOf(error);
          PyErr_SetObject(exception.type().ptr(), exception.ptr());
        }
      });
  module.def("invocation_error", &makeError<ErrorKind::Invocation>);
  module.def("options_error", &makeError<ErrorKind::Options>);
}

} // namespace jtg::python
