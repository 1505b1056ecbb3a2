package io.rookery.runtime.mail;

import io.rookery.contracts.mail.MailboxNews;
import io.rookery.contracts.run.RunUpdate;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.run.Updates;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Gives people's mail its numbers, which is what makes it appear in their mailboxes. */
@Singleton
class Filing {
    private final Pool database;
    private final Updates updates;

    Filing(Pool database, Updates updates) {
        this.database = database;
        this.updates = updates;
    }

    /** Files all that is waiting for this mailbox, so that mail is numbered as it was written, whichever notice came first. */
    Uni<Void> file(UUID project, String owner) {
        return new Statement()
                .with("unfiled", """
                        select id, position from mail where project = ? and owner = ? and searchable is not null and number is null
                        order by position for no key update""", project, owner)
                .with("mailbox", """
                        insert into mailboxes select ?, ?, count(*) from unfiled having count(*) > 0
                        on conflict (project, owner) do update set last_number = mailboxes.last_number + excluded.last_number
                        returning last_number""", project, owner)
                .run(database, """
                        update mail set number = last_number - later
                        from mailbox, (select id, row_number() over (order by position desc) - 1 as later from unfiled) place
                        where mail.id = place.id""")
                .invoke(filed -> {
                    if (filed.rowCount() > 0) {
                        updates.send(MailboxNews.keyOf(project, owner), new RunUpdate.MailFiled());
                    }
                })
                .replaceWithVoid();
    }
}
