/**
 * Provides images, which are arrays of texels that a kernel reads or writes by their coordinates, and the samplers that
 * control those reads. An {@link jtg.api.images.ImageFactory} creates both.
 */
package jtg.api.images;
