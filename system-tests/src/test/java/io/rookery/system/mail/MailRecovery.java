package io.rookery.system.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.mail.FiledMail;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Metrics;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Stack;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Mail through a crash of the runtime and an outage of Kafka, which it leaves down. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class MailRecovery {
    private static final String RUNTIME = "agent-runtime";

    /** Each stops the mail whose text names it at one write of the post office, for as long as the function exists. */
    private static final String TRAPS = """
            create function runtime.trap() returns trigger language plpgsql as $$ begin
                if to_json(new)::text like '%' || tg_argv[0] || '%' then raise 'trapped'; end if;
                return new;
            end $$;
            create trigger trap before insert on runtime.runs for each row when (new.agent = 'c')
                execute function runtime.trap('not yet delivered');
            create trigger trap before insert on runtime.inbox for each row execute function runtime.trap('reply not yet delivered');
            create trigger trap before update on runtime.mail for each row when (not new.due)
                execute function runtime.trap('delivered but still due')""";

    private final Stack stack;

    private final Office office;

    protected MailRecovery(Stack stack) {
        this.stack = stack;
        office = new Office(stack, """
            agents:
              a: {instruction: a, mailTo: [b]}
              b: {instruction: b, mailTo: [c]}
              c: {instruction: c}
            """);
    }

    @BeforeEach
    void chain() {
        office.consults("a", "b");
        office.consults("b", "c");
    }

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void theSenderGetsExactlyOneReplyWhereverTheRuntimeIsKilled() {
        stack.query(TRAPS);
        office.script(
                "c",
                call -> Office.body(call.input()).equals("answer held back")
                        ? Reply.text("reply not yet delivered")
                        : Office.body(call.input()).equals("not yet delivered")
                                ? Reply.text("yes")
                                : Reply.held(office.gate).thenText("yes"));
        Map<String, Run> runs = Stream.of(
                        "being read", "delivered but still due", "not yet delivered", "answer held back")
                .collect(Collectors.toMap(input -> input, office::start));
        FiledMail letter = office.ann
                .post("/mail", Map.of("to", "a", "body", "from a person"))
                .as(FiledMail.class);
        office.gate.awaitArrivals(3);
        Await.value(
                "mail to be at each trap",
                () -> stack.query("select body from runtime.mail where due and 'c' in (sender, recipient)"),
                due -> Set.copyOf(due)
                        .equals(Set.of("not yet delivered", "reply not yet delivered", "delivered but still due")));

        try (EventStream mailbox = office.ann.events("/mail/events")) {
            mailbox.await("mailbox.opened");
            stack.kill(RUNTIME, 1);
            stack.query("drop function runtime.trap cascade");
            office.gate.open();
            stack.revive(RUNTIME, 1);

            assertThat(mailbox.await("mail.received").field("body")).isEqualTo("a got: b got: yes");
        }
        runs.forEach((input, run) -> {
            EventStream events = office.ann.events("/runs/" + run.id() + "/events");
            assertThat(events.await("run.completed").field("output"))
                    .isEqualTo(
                            "a got: b got: " + (input.equals("answer held back") ? "reply not yet delivered" : "yes"));
            assertThat(events.named("mail.received")).hasSize(1);
        });
        assertThat(office.calls("a")).hasSize(2 * 5);
        assertThat(office.calls("b")).hasSize(2 * 5);
        assertThat(office.calls("c"))
                .filteredOn(call -> call.outcome() == ModelCall.Outcome.FINISHED)
                .hasSize(5);
        assertThat(office.calls("c")).as("three were in flight").hasSize(5 + 3);
        assertThat(office.ann.get("/mail/threads/" + letter.thread()).json().get("items"))
                .hasSize(2);
    }

    @Test
    void mailTravelsOverItsTopic() {
        // The sweep takes only mail that has been due for a while, which this never has.
        stack.query("alter table runtime.mail alter sent_at set default now() + interval '1 day'");
        try {
            assertThat(office.say("Hello").output().asText()).isEqualTo("a got: b got: c read: Hello");
        } finally {
            stack.query("alter table runtime.mail alter sent_at set default now()");
        }
    }

    @Test
    void aMailboxWhoseReaderHasGoneIsNoLongerFollowed() {
        Callable<Double> followed = () -> Metrics.ofGateway(stack).sum("rookery_runs_followed");
        try (EventStream mailbox = office.ann.events("/mail/events")) {
            mailbox.await("mailbox.opened");
            Await.value("one to be followed", followed, count -> count == 1);
        }

        Await.value("none to be followed", followed, count -> count == 0);
    }

    // Last, so that nothing has to wait for Kafka to come back.
    @Test
    @Order(Integer.MAX_VALUE)
    void mailWhoseNoticeIsLostIsDeliveredAllTheSame() {
        office.ponders("c");
        Run run = office.start("Hello");
        office.gate.awaitArrivals(1);

        stack.kill("kafka", 1);
        office.gate.open();

        assertThat(office.await(run.id(), RunStatus.COMPLETED).output().asText())
                .isEqualTo("a got: b got: Well, yes");
    }
}
