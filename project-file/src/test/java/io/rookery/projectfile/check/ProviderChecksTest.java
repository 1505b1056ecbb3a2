package io.rookery.projectfile.check;

import static io.rookery.projectfile.check.Reading.errors;
import static io.rookery.projectfile.check.Reading.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.projectfile.spec.ProjectSpec;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderChecksTest {

    private static final String FILE = "{agents: {a: {}}, providers: {p: %s}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {protocol: responses}                                                       | baseUrl          | needs the address
            {protocol: openai, baseUrl: 'http://p', region: us}                         | region           | no use
            {protocol: vertex, region: global}                                          | serviceAccount   | never uses the credentials of the machine
            {protocol: vertex, serviceAccount: '${secret:KEY}'}                         | region           | europe-west4
            {protocol: vertex, region: us, serviceAccount: '{"private_key": "k"}'}      | serviceAccount   | Must be ${secret:NAME}
            {protocol: vertex, region: us, serviceAccount: '${secret:KEY}', apiKey: k}  | apiKey           | no use
            {protocol: bedrock, region: us-east-1}                                      | accessKey        | never uses the credentials of the machine
            {protocol: bedrock, region: 'example.com/', apiKey: k}                      | region           | name of a region
            {protocol: bedrock, region: us-east-1, accessKey: {id: i}}                  | accessKey.secret | is missing
            {protocol: bedrock, region: us-east-1, apiKey: k, accessKey: {id: i, secret: s}} | apiKey      | not both
            """)
    void aProviderHasWhatItsProtocolNeedsAndNothingElse(String provider, String key, String message) {
        Map<String, String> errors = errors(FILE.formatted(provider));

        assertThat(errors).containsOnlyKeys("providers.p." + key);
        assertThat(errors.get("providers.p." + key)).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            vertex, region: global, serviceAccount: '${secret:KEY}'       | https://aiplatform.googleapis.com/v1
            vertex, region: eu, serviceAccount: '${secret:KEY}'           | https://aiplatform.eu.rep.googleapis.com/v1
            vertex, region: europe-west4, serviceAccount: '${secret:KEY}' | https://europe-west4-aiplatform.googleapis.com/v1
            bedrock, region: us-east-1, accessKey: {id: i, secret: '${secret:KEY}'} | https://bedrock-runtime.us-east-1.amazonaws.com
            bedrock, region: us-east-1, apiKey: k, baseUrl: 'http://private' | http://private
            """)
    void aCloudIsFoundByItsRegionUnlessAnAddressIsGiven(String provider, String address) {
        ProjectSpec spec = yaml(FILE.formatted("{protocol: " + provider + "}")).spec();

        assertThat(spec.providers().get("p").baseUrl()).isEqualTo(address);
    }
}
