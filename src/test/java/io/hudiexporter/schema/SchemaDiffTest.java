package io.hudiexporter.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.schema.TableSchema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaDiffTest {
    private static final String DECIMAL = "{'type':'bytes','logicalType':'decimal','precision':%d,'scale':%d}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int'    | 'long'                                           | retyped a int long compatible
            'long'   | 'double'                                         | retyped a long double compatible
            'float'  | 'string'                                         | retyped a float string compatible
            'string' | 'bytes'                                          | retyped a string bytes compatible
            'long'   | 'int'                                            | retyped a long int breaking
            'string' | 'int'                                            | retyped a string int breaking
            'long'   | {'type':'long','logicalType':'timestamp-micros'} | retyped a long timestamp-micros breaking
            'int'    | ['null','int']                                   | nullability a required nullable compatible
            ['int','null'] | 'int'                                      | nullability a nullable required breaking
            {'type':'array','items':'int'} | {'type':'array','items':'long'} | retyped a.element int long compatible
            {'type':'map','values':'long'} | {'type':'map','values':'int'}   | retyped a.value long int breaking
            {'type':'array','items':'int'} | 'string'                        | retyped a array string breaking
            """)
    void aColumnChangesItsType(String before, String after, String change) {
        assertThat(diff(record(field("a", before)), record(field("a", after)))).containsExactly(change);
    }

    @ParameterizedTest
    @CsvSource({"12, 2, compatible", "12, 4, compatible", "10, 4, breaking", "12, 1, breaking", "9, 2, breaking"})
    void aDecimalMayLoseNoDigitOnEitherSide(int precision, int scale, String compatibility) {
        assertThat(diff(
                        record(field("a", DECIMAL.formatted(10, 2))),
                        record(field("a", DECIMAL.formatted(precision, scale)))))
                .containsExactly("retyped a decimal(10,2) decimal(" + precision + "," + scale + ") " + compatibility);
    }

    @Test
    void columnsComeAndGoAtAnyDepth() {
        String before = record(field("gone", "'int'"), field("address", nested(field("city", "'string'"))));
        String after = record(
                field("address", nested(field("city", "'string'"), field("zip", "['null','string']"))),
                field("required", "'int'"),
                "{'name':'defaulted','type':'int','default':0}",
                field("_hoodie_is_deleted", "['null','boolean']"));

        assertThat(diff(before, after))
                .containsExactly(
                        "added address.zip null string compatible",
                        "added required null int breaking",
                        "added defaulted null int compatible",
                        "added _hoodie_is_deleted null boolean compatible",
                        "removed gone int null breaking");
        assertThat(SchemaDiff.between(normal(before, null), normal(after, null))
                        .orElseThrow()
                        .compatibility())
                .isEqualTo(Compatibility.BREAKING);
    }

    @Test
    void spellingIsNoChange() {
        String before = record(
                field("a", "['int','null']"),
                field("b", DECIMAL.formatted(10, 2)),
                field("c", "['int','string']"),
                field("d", "'string'"));
        String after = record(
                        field("_hoodie_record_key", "'string'"),
                        field("c", "['string','int']"),
                        field("d", "{'type':'string','avro.java.string':'String'}"),
                        field(
                                "b",
                                "{'type':'fixed','name':'f','size':5,'logicalType':'decimal','precision':10,'scale':2}"),
                        "{'name':'a','type':['null','int'],'default':null,'doc':'new'}")
                .replace("'row'", "'other','namespace':'hoodie.other'");

        assertThat(diff(before, after)).isEmpty();
    }

    @Test
    void fieldIdsTellARenameFromADropAndAnAdd() {
        String before = record(field("address", nested(field("zip", "['null','string']"))));
        String after = before.replace("zip", "postcode");
        String ids =
                "{'fields':[{'id':1,'name':'address','type':{'type':'record','fields':[{'id':%d,'name':'%s','type':'string'}]}}]}";

        assertThat(diff(normal(before, ids.formatted(2, "zip")), normal(after, ids.formatted(2, "postcode"))))
                .containsExactly("renamed address.postcode zip postcode breaking");
        assertThat(diff(normal(before, ids.formatted(2, "zip")), normal(before, ids.formatted(3, "zip"))))
                .containsExactly(
                        "added address.zip null string compatible", "removed address.zip string null breaking");
        assertThat(diff(normal(before, null), normal(before, ids.formatted(2, "zip"))))
                .isEmpty();
        assertThat(diff(before, after))
                .containsExactly(
                        "added address.postcode null string compatible", "removed address.zip string null breaking");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "\"null\"", "\"string\"", "{", "{\"type\":\"record\",\"name\":\"r\",\"fields\":[]}"})
    void textWithNoColumnsSaysNothing(String text) {
        assertThat(SchemaNormalizer.of(text, null)).isEmpty();
    }

    @Test
    void aRecursiveSchemaEndsAndAnExplodingOneIsRefused() {
        assertThat(normal(record(field("next", "['null','row']")), null).columns())
                .singleElement()
                .matches(column -> column.children().isEmpty());

        String type = "{'type':'record','name':'t0','fields':[{'name':'a','type':'int'}]}";
        for (int level = 1; level < 40; level++) {
            type = "{'type':'record','name':'t%d','fields':[%s,%s]}"
                    .formatted(level, field("a", type), field("b", "'t" + (level - 1) + "'"));
        }
        assertThat(SchemaNormalizer.of(type.replace('\'', '"'), null)).contains(TableSchema.overLimit());
    }

    private static String field(String name, String type) {
        return "{'name':'" + name + "','type':" + type + "}";
    }

    private static String record(String... fields) {
        return "{'type':'record','name':'row','fields':[" + String.join(",", fields) + "]}";
    }

    private static String nested(String... fields) {
        return record(fields).replace("'row'", "'nested'");
    }

    private static TableSchema normal(String schema, String ids) {
        return SchemaNormalizer.of(schema.replace('\'', '"'), ids == null ? null : ids.replace('\'', '"'))
                .orElseThrow();
    }

    private static List<String> diff(String before, String after) {
        return diff(normal(before, null), normal(after, null));
    }

    private static List<String> diff(TableSchema before, TableSchema after) {
        return SchemaDiff.between(before, after).map(SchemaChange::changes).orElse(List.of()).stream()
                .map(change -> String.join(
                        " ",
                        change.kind().label(),
                        change.field(),
                        change.from(),
                        change.to(),
                        change.compatibility().label()))
                .toList();
    }
}
