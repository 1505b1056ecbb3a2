package io.rookery.config.setting;

import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import java.util.UUID;

/** What secrets and variables have in common as rows. */
interface SettingStore<S extends Setting> extends PanacheRepositoryBase<S, UUID> {
    /** Selects what a project's editors have set. A name with a colon is Rookery's own, and no file can refer to it. */
    String OF_EDITORS = "projectId = ?1 and name not like '%:%'";

    /** {@code secret} or {@code variable}, for messages. */
    String kind();

    /** The row for a value, or a refusal if this kind cannot have that value. */
    S make(UUID project, String name, String value);
}
