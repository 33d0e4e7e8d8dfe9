apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greetings.example.cairn.test
spec:
  group: example.cairn.test
  scope: Namespaced
  names: {kind: Greeting, plural: greetings}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Greets, type: string, jsonPath: .spec.name}
        - {name: Text, type: string, jsonPath: .status.text}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [name]
              properties:
                name:
                  description: Who is greeted.
                  type: string
                  maxLength: 60
                  x-kubernetes-validations:
                    - {rule: "self == self.trim()", message: must not begin or end with a space}
                salutation:
                  type: string
                  default: Hello
            status:
              type: object
              properties:
                text: {type: string}
                observedGeneration: {type: integer}
