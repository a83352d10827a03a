//! The description of one route. Its schemas come from the types that the handler reads and writes.

use http::Method;
use schemars::generate::{Contract, SchemaSettings};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::web::problem;

const JSON: &str = "application/json";

pub struct Operation {
    pub method: Method,
    pub path: String,
    pub description: Value,
    /// The types that the description refers to. Their schemas are large, and made again when they are asked for.
    types: Vec<(Refer, Contract)>,
}

/// Gives a reference to a type, and leaves its schema with the generator.
type Refer = fn(&mut SchemaGenerator) -> Schema;

impl Operation {
    /// `route` is such as `GET /healthz`. Each part of its path is a text, until [`Self::path`] says more.
    pub fn new(route: &str, id: &str, summary: &str) -> Self {
        let (method, path) = route.split_once(' ').expect("a route has a method and a path");
        let mut operation = Self {
            method: method.parse().expect("a route begins with its method"),
            path: path.to_owned(),
            description: json!({"operationId": id, "summary": summary}),
            types: Vec::new(),
        };
        for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
            operation = operation.parameter("path", name, true, json!({"type": "string"}));
        }
        operation
    }

    pub fn path<T: JsonSchema>(self) -> Self {
        self.parameters::<T>("path")
    }

    pub fn query<T: JsonSchema>(self) -> Self {
        self.parameters::<T>("query")
    }

    /// It replaces an earlier one of that name.
    pub fn parameter(mut self, place: &str, name: &str, is_required: bool, mut schema: Value) -> Self {
        let mut parameter = json!({"name": name, "in": place, "required": is_required});
        if let Some(description) = schema.as_object_mut().and_then(|schema| schema.remove("description")) {
            parameter["description"] = description;
        }
        parameter["schema"] = schema;
        let earlier = self.description["parameters"].as_array().into_iter().flatten().filter(|it| it["name"] != name);
        self.description["parameters"] = earlier.cloned().chain([parameter]).collect();
        self
    }

    pub fn header(self, name: &str, description: &str) -> Self {
        self.parameter("header", name, false, json!({"type": "string", "description": description}))
    }

    pub fn takes<T: JsonSchema>(mut self) -> Self {
        let schema = self.refer_to::<T>(Contract::Deserialize);
        self.takes_as(&[JSON], &json!({"schema": schema}))
    }

    pub fn takes_as(self, media_types: &[&str], content: &Value) -> Self {
        let content: Value = media_types.iter().map(|media_type| (*media_type, content.clone())).collect();
        self.with("requestBody", json!({"required": true, "content": content}))
    }

    pub fn answers(mut self, status: &str, description: &str) -> Self {
        self.description["responses"][status]["description"] = description.into();
        self
    }

    pub fn answers_json<T: JsonSchema>(self, status: &str, description: &str) -> Self {
        self.answers_as::<T>(status, description, JSON)
    }

    pub fn answers_file(mut self, description: &str, media_types: &[&str]) -> Self {
        self.description["responses"]["200"]["content"] = media_types.iter().map(|it| (*it, json!({}))).collect();
        self.answers("200", description)
    }

    pub fn answer_header(mut self, status: &str, name: &str, description: &str) -> Self {
        let header = json!({"description": description, "schema": {"type": "string"}});
        self.description["responses"][status]["headers"][name] = header;
        self
    }

    pub fn or_problem(self) -> Self {
        self.answers_as::<problem::Document<'_>>("4XX", "Refused; `code` says why.", problem::MEDIA_TYPE)
            .answers_as::<problem::Document<'_>>("503", "The outcome is unknown. Send it again.", problem::MEDIA_TYPE)
    }

    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.description[key] = value;
        self
    }

    fn answers_as<T: JsonSchema>(mut self, status: &str, description: &str, media_type: &str) -> Self {
        let schema = self.refer_to::<T>(Contract::Serialize);
        self.description["responses"][status]["content"][media_type]["schema"] = schema;
        self.answers(status, description)
    }

    fn parameters<T: JsonSchema>(self, place: &str) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let schema = T::json_schema(&mut settings.into_generator()).to_value();
        let properties = schema["properties"].as_object().cloned().unwrap_or_default();
        properties.into_iter().fold(self, |operation, (name, mut schema)| {
            // A parameter is left out, never null.
            if let Some([kind, _]) = schema["type"].as_array().map(Vec::as_slice) {
                schema["type"] = kind.clone();
            }
            operation.parameter(place, &name, place == "path", schema)
        })
    }

    fn refer_to<T: JsonSchema>(&mut self, contract: Contract) -> Value {
        self.types.push((SchemaGenerator::subschema_for::<T>, contract.clone()));
        generator(contract).subschema_for::<T>().to_value()
    }
}

/// The schemas that the operations refer to, by name.
pub fn named_schemas(operations: &[&Operation]) -> Map<String, Value> {
    let of_contract = |contract: Contract| {
        let mut generator = generator(contract.clone());
        let types = operations.iter().flat_map(|operation| &operation.types).filter(|(_, its)| *its == contract);
        types.for_each(|(refer, _)| drop(refer(&mut generator)));
        generator.take_definitions(true)
    };
    [Contract::Deserialize, Contract::Serialize].into_iter().flat_map(of_contract).collect()
}

fn generator(contract: Contract) -> SchemaGenerator {
    let mut settings = SchemaSettings::draft2020_12();
    (settings.contract, settings.definitions_path) = (contract, "/components/schemas".into());
    settings.into_generator()
}
