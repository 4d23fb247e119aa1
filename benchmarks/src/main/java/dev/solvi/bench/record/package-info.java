/** Recording a decision in SQLite against a plain JDBC insert of the same bytes. */
@NullMarked
package dev.solvi.bench.record;

import org.jspecify.annotations.NullMarked;
