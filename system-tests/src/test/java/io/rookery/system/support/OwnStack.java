package io.rookery.system.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Order;

/** Marks a class that starts stacks of its own. Such a class takes long, so it begins before the others. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Order(1)
public @interface OwnStack {
    /** The order of those that take longest. Begun late, they would end the suite alone, on idle cores. */
    int LONGEST = 0;
}
