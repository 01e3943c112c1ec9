/** The binding to the native runtime. It is public only for generated code and jtg's other packages, and may change. */
package jtg.internal;
