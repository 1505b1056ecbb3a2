package io.rookery.eval.casefile;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.SuiteChecks;
import io.rookery.projectfile.check.Suggestions;
import io.rookery.projectfile.document.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Reads cases from a table as a spreadsheet saves it. Rows are numbered as the spreadsheet shows them. */
final class Sheet {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_LINES_ABOVE = 50;
    private static final int MAX_COLUMNS = 200;
    private static final Pattern PADDING = Pattern.compile("^[\\s\\h]++|(?<![\\s\\h\\x00])[\\s\\h\\x00]++$");

    private final List<Fault> errors;
    private final List<Fault> warnings;

    /** {@code line} counts from 0. */
    private record Header(int line, char separator, List<String> headings) {

        long known() {
            return headings.stream()
                    .flatMap(heading -> Column.headed(heading).stream())
                    .distinct()
                    .count();
        }

        boolean hasInput() {
            return headings.stream()
                    .flatMap(heading -> Column.headed(heading).stream())
                    .anyMatch(column -> column == Column.INPUT || column == Column.TURNS);
        }
    }

    Sheet(List<Fault> errors, List<Fault> warnings) {
        this.errors = errors;
        this.warnings = warnings;
    }

    List<Draft> read(String text) {
        // Excel's note of the separator is no row of the sheet.
        String[] lines = text.replaceFirst("\\A\"?sep=.\"?\\R", "").split("\\r\\n|\\r|\\n", MAX_LINES_ABOVE + 1);
        Header header = headerIn(lines);
        Map<Integer, Column> columns = columnsOf(header);
        String body = String.join("\n", Arrays.asList(lines).subList(header.line() + 1, lines.length));
        List<Draft> drafts = new ArrayList<>();
        int row = header.line() + 2;
        try {
            for (CSVRecord record : recordsIn(body, header.separator())) {
                List<String> cells = cellsOf(record);
                if (!cells.isEmpty() && !cells.equals(header.headings())) {
                    draftOf("row " + row, cells, header, columns).ifPresent(drafts::add);
                }
                row++;
                if (drafts.size() + errors.size() > SuiteChecks.MAX_CASES) {
                    break;
                }
            }
        } catch (UncheckedIOException unclosed) {
            errors.add(
                    new Fault(
                            "row " + row,
                            "A quotation mark is not closed, or text follows it. Put the cell in quotation marks, and double those inside."));
        }
        if (drafts.isEmpty()) {
            warnings.add(new Fault("row " + (header.line() + 1), "There are no cases below the headings."));
        }
        return drafts;
    }

    /** The first line that names the most columns, under whichever separator gives those. */
    private static Header headerIn(String[] lines) {
        return IntStream.range(0, Math.min(lines.length, MAX_LINES_ABOVE))
                .boxed()
                .flatMap(line -> SEPARATORS.stream().flatMap(separator -> headerAt(lines, line, separator).stream()))
                .filter(Header::hasInput)
                .max(Comparator.comparingLong(Header::known).thenComparing(Header::line, Comparator.reverseOrder()))
                .orElseThrow(() -> SuiteFile.malformed(
                        "No row names the columns. Put one above the cases, with at least input and expected."));
    }

    private static Optional<Header> headerAt(String[] lines, int line, char separator) {
        try {
            return recordsIn(lines[line], separator).stream()
                    .findFirst()
                    .map(Sheet::cellsOf)
                    .filter(cells -> cells.size() <= MAX_COLUMNS)
                    .map(cells -> new Header(line, separator, cells));
        } catch (UncheckedIOException noRowOfItsOwn) {
            return Optional.empty();
        }
    }

    /** A column's own heading wins over another that could mean it, as {@code expected} does over {@code answer}. */
    private Map<Integer, Column> columnsOf(Header header) {
        Map<Integer, Column> columns = new TreeMap<>();
        List<String> headings = header.headings();
        String place = "row " + (header.line() + 1);
        for (int i = 0; i < headings.size(); i++) {
            String heading = headings.get(i);
            Optional<Column> column = Column.headed(heading)
                    .filter(meant ->
                            meant.isItsOwn(heading) || headings.stream().noneMatch(meant::isItsOwn));
            if (column.isPresent() && columns.containsValue(column.get())) {
                errors.add(new Fault(
                        place,
                        "Two columns stand for " + column.get().field() + ". Remove or rename " + Faults.quote(heading)
                                + "."));
            } else if (column.isPresent()) {
                columns.put(i, column.get());
            } else if (!heading.isEmpty()) {
                unknown(place, heading, headings);
            }
        }
        return columns;
    }

    private void unknown(String place, String heading, List<String> headings) {
        List<String> absent = Stream.of(Column.values())
                .filter(column -> headings.stream().noneMatch(column::isItsOwn))
                .map(Column::field)
                // "date" is not a slip for "name".
                .filter(field -> field.length() > 5)
                .toList();
        Suggestions.nearest(heading, absent)
                .ifPresentOrElse(
                        meant -> errors.add(new Fault(
                                place,
                                "There is no column " + Faults.quote(heading) + ". Did you mean " + meant + "?")),
                        () -> warnings.add(new Fault(
                                place,
                                "The column " + Faults.quote(heading) + " is not part of a case, and is left out.")));
    }

    private Optional<Draft> draftOf(String place, List<String> cells, Header header, Map<Integer, Column> columns) {
        if (cells.size() > header.headings().size()) {
            errors.add(
                    new Fault(
                            place,
                            "It has more cells than there are headings. Put a text that holds the separator in quotation marks."));
            return Optional.empty();
        }
        ObjectNode fields = Json.object();
        Draft draft = new Draft(place, fields);
        int before = errors.size();
        columns.forEach((index, column) -> {
            try {
                if (index < cells.size() && !cells.get(index).isEmpty()) {
                    fields.set(column.field(), column.read(cells.get(index)));
                }
            } catch (ProblemException unfit) {
                errors.add(
                        new Fault(draft.placeOf(column.field()), unfit.problem().detail()));
            }
        });
        return Optional.of(draft).filter(read -> errors.size() == before && !fields.isEmpty());
    }

    private static org.apache.commons.csv.CSVParser recordsIn(String text, char separator) {
        try {
            return CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get()
                    .parse(new java.io.StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without padding, and without the empty cells at its end. */
    private static List<String> cellsOf(CSVRecord record) {
        List<String> cells = new ArrayList<>(record.stream()
                .map(cell -> PADDING.matcher(cell).replaceAll(""))
                .toList());
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }
}
