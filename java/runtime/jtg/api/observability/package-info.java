/** Reports where the time of a prepared launch went. */
package jtg.api.observability;
