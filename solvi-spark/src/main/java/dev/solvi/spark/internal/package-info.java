/**
 * The driver and the tasks of a diff on Spark. They run on Spark's class path, so they only move
 * files and start forks, in which the engine and the user's code run as on one machine.
 */
@NullMarked
package dev.solvi.spark.internal;

import org.jspecify.annotations.NullMarked;
